"""Asks each domain's questions, writes the replies to score, and counts evidence shown."""

import statistics
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from benchmarks.evaluation import (
    DOMAINS,
    LANGUAGE,
    holds_answer,
    library_in,
    library_of,
    options,
    questions_of,
    write_rows,
)
from wenqu.answering.bot import load_bot
from wenqu.answering.library import Bank, Library
from wenqu.knowledge.facts import Knowledge, MemoryKnowledge
from wenqu.training.corpus import read_rows

ENGLISH = [Path(__file__).parent / name for name in ("english", "english-unread")]


def ask_all(
    questions: Iterable[Mapping[str, Any]],
    library: Library,
    bank: Bank | None,
    output: Path,
    knowledge: Knowledge | None = None,
    language: str = LANGUAGE,
) -> None:
    """With no `knowledge`, the bot has its pack's facts."""
    replies, seconds, shown = [], [], []
    for gold in questions:
        began = time.perf_counter()
        reply = load_bot(language).answer(gold["question"], library, bank, knowledge=knowledge)
        seconds.append(time.perf_counter() - began)
        replies.append({"id": gold["id"], **reply.as_json()})
        if gold["kind"] != "unanswerable":
            passages = replies[-1]["citations"] + replies[-1]["nearest"]
            shown.append(any(holds_answer(passage["text"], gold) for passage in passages))
    write_rows(replies, output)
    print(f"{output}: evidence cited or offered {statistics.mean(shown):.1%},", end=" ")
    print(f"median {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--no-facts", action="store_true", help="leave out the pack's facts")
    parser.add_argument("--english", action="store_true", help="ask the two sets beside this file")
    args = parser.parse_args()
    facts = MemoryKnowledge(()) if args.no_facts else None
    for folder in ENGLISH if args.english else ():
        own = library_in(folder / "documents", args.folder / f"{folder.name}.index", "en")
        golds = read_rows(folder / "questions.jsonl")
        ask_all(golds, own, None, args.folder / f"{folder.name}.jsonl", facts, "en")
    for name in () if args.english else DOMAINS:
        own, golds = library_of(name, args.data, args.folder), questions_of(name, args.data)
        ask_all(golds, own, None, args.folder / f"{name}.jsonl", facts)
