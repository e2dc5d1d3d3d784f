"""Reads every passage of a reading set for its question, and writes the spans to score."""

from typing import Any

from benchmarks.evaluation import LANGUAGE, options, write_rows
from wenqu.packs import Pack
from wenqu.reading.reader import Reader
from wenqu.runtime.model import on_all_cores
from wenqu.training.corpus import read_rows


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--set", default="reading/cmrc2018.dev")
    args = parser.parse_args()
    reader = Reader(Pack(LANGUAGE))

    def read(row: dict[str, Any]) -> dict[str, str]:
        start, end = reader.read(row["question"], row["title"], row["context"]).span
        return {"id": row["id"], "short_answer": row["context"][start:end]}

    rows = read_rows(args.data / f"{args.set}.jsonl.gz")
    write_rows(on_all_cores(read, rows), args.folder / "reading.jsonl")


if __name__ == "__main__":
    main()
