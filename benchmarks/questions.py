"""Writes a question for each answer of a reading set, and the rows to score them against."""

import random
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.evaluation import LANGUAGE, options, write_rows
from wenqu.packs import Pack
from wenqu.questions.passage_question import write_question
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import on_all_cores
from wenqu.training.corpus import read_rows


def written(row: dict[str, Any], language: str) -> dict[str, str]:
    answer = row["answers"][0]
    span = answer["start"], answer["start"] + len(answer["text"])
    return {
        "id": row["id"],
        "question": write_question(row["title"], row["context"], span, language),
    }


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--set", default="clauses/clauses.dev")
    parser.add_argument("--language", default=LANGUAGE)
    parser.add_argument("--rows", type=int, help="a sample of this many, with a fixed seed")
    parser.add_argument("--adapter", type=Path, help="another writer, such as an ablation's")
    args = parser.parse_args()
    rows = read_rows(args.data / f"{args.set}.jsonl.gz")
    rows = [row for row in rows if row["answers"] and row.get("kind") not in ("yes", "no")]
    rows = random.Random(0).sample(rows, args.rows or len(rows))
    spec = model_spec(Pack(args.language), "writer")
    spec = replace(spec, adapter=args.adapter or spec.adapter)
    work = partial(written, language=args.language)
    with mock.patch("wenqu.questions.writer.model_spec", return_value=spec):
        write_rows(on_all_cores(work, rows), args.folder / "questions.jsonl")
    write_rows(rows, args.folder / "questions.gold.jsonl")


if __name__ == "__main__":
    main()
