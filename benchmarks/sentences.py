"""Words the answer of each row that has a sentence, and writes the replies to score."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.evaluation import LANGUAGE, options, write_rows
from wenqu.answering.quoting import joined
from wenqu.answering.wording import verdict
from wenqu.knowledge import starter_facts
from wenqu.knowledge.facts import Knowledge, MemoryKnowledge
from wenqu.packs import Pack
from wenqu.reading.focus import focus
from wenqu.reading.reader import Reader
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.generator import Generator
from wenqu.text.normalise import fold
from wenqu.training.corpus import read_rows
from wenqu.training.sentence_examples import fact_of, worded_row

PACK = Pack(LANGUAGE)


def all_facts(data: Path) -> Knowledge:
    """The pack's, and every fact of the set, needed or not."""
    rows = [row for path in data.glob("clauses/knowledge.*") for row in read_rows(path)]
    own = (fact_of(fact, PACK) for row in rows for fact in (row["fact"], *row["other_facts"]))
    return MemoryKnowledge([*starter_facts(PACK), *own])


def reply_to(row: dict[str, Any], clerk: Clerk, facts: Knowledge | None, read: bool) -> Any:
    evidence = worded_row(row, PACK).evidence
    part = focus(fold(row["question"], PACK), row["context"], PACK)
    reading = Reader(PACK).read(row["question"], row["title"], row["context"], part)
    evidence = replace(evidence, seen=reading.seen)
    if read:
        evidence = replace(evidence, span=reading.span, kind=reading.kind)
    wording = clerk.word(evidence, facts)
    quotation = joined(row["context"], evidence.quotation(PACK), PACK)
    opening = verdict(row["question"], evidence.kind, PACK) if evidence.is_polar else ""
    return {
        "id": row["id"],
        "answer": opening + (wording.sentence.text if wording.sentence else quotation),
        "quotation": opening + quotation,
        "how": wording.why or wording.by,
        "facts": len(wording.sentence.facts) if wording.sentence else 0,
    }


def measure(name: str, args: argparse.Namespace) -> None:
    rows = [row for row in read_rows(args.data / f"clauses/{name}.jsonl.gz") if row.get("sentence")]
    clerk = Clerk(PACK, generator=Generator(PACK, args.generator))
    facts = None if args.no_facts else all_facts(args.data)
    replies = [reply_to(row, clerk, facts, args.read) for row in rows]
    write_rows(rows, args.folder / f"{name}.gold.jsonl")
    write_rows(replies, args.folder / f"{name}.jsonl")
    quoted = (reply | {"answer": reply["quotation"]} for reply in replies)
    write_rows(quoted, args.folder / f"{name}.quoted.jsonl")
    print(
        f"{name}: {len(rows)} rows, {sum(bool(r['facts']) for r in replies)} with a fact;", end=" "
    )
    print(dict(Counter(reply["how"] for reply in replies).most_common()))


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--sets", nargs="+", default=["clauses.dev", "knowledge.dev", "tables.dev"])
    parser.add_argument("--generator", type=Path, help="a folder of graphs, such as an ablation's")
    parser.add_argument("--no-facts", action="store_true")
    parser.add_argument("--read", action="store_true", help="from the reader's span, not the row's")
    arguments = parser.parse_args()
    for own in arguments.sets:
        measure(own, arguments)
