"""Answers every question of a reading set, and writes the spans to score.

Each is read from its own passage or, with --search, searched for among all the set's passages.
"""

import random
from collections import defaultdict
from pathlib import Path
from typing import Any

from benchmarks.evaluation import LANGUAGE, options, write_rows
from wenqu.answering.from_documents import answer_from_documents
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.scope import scope_of
from wenqu.knowledge import starter_knowledge
from wenqu.packs import Pack
from wenqu.parsing.passage import ParsedDocument, Passage
from wenqu.reading.reader import Reader
from wenqu.runtime.model import on_all_cores
from wenqu.training.corpus import read_rows

Row = dict[str, Any]


def library_of_rows(rows: list[Row], folder: Path, pack: Pack) -> MemoryLibrary:
    texts: dict[str, dict[Passage, None]] = defaultdict(dict)
    for row in rows:
        texts[row["title"]][Passage(row["context"])] = None
    parsed = {title: ParsedDocument(title, tuple(own)) for title, own in texts.items()}
    return MemoryLibrary(parsed, folder, pack.language)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--set", default="reading/cmrc2018.dev")
    parser.add_argument("--language", default=LANGUAGE)
    parser.add_argument("--search", action="store_true")
    parser.add_argument("--least", type=float, help="the confidence below which --search declines")
    parser.add_argument("--rows", type=int, help="a sample, which is written as gold.jsonl")
    args = parser.parse_args()
    pack, given = Pack(args.language), read_rows(args.data / f"{args.set}.jsonl.gz")
    rows = [row | {"title": row["title"].replace("_", " ")} for row in given]
    index = args.folder / f"{Path(args.set).name}.index"
    library = library_of_rows(rows, index, pack) if args.search else None

    def answer(row: Row) -> Row:
        question = row["question"]
        if not library:
            start, end = Reader(pack).read(question, row["title"], row["context"]).span
            return {"id": row["id"], "short_answer": row["context"][start:end]}
        scope, facts = scope_of(question, library.documents, pack), starter_knowledge(pack)
        reply = answer_from_documents(question, scope, library, pack, facts, args.least)
        return {"id": row["id"], "short_answer": reply.short_answer, "confidence": reply.confidence}

    if args.rows:
        rows = random.Random(0).sample(rows, args.rows)
        write_rows(rows, args.folder / "gold.jsonl")
    write_rows(on_all_cores(answer, rows), args.folder / "reading.jsonl")


if __name__ == "__main__":
    main()
