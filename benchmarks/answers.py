"""Asks each domain's questions, writes the replies to score, and counts evidence shown."""

import statistics
import time
from pathlib import Path

from benchmarks.evaluation import (
    DOMAINS,
    LANGUAGE,
    holds_answer,
    library_of,
    options,
    questions_of,
    write_rows,
)
from wenqu.answering.bot import load_bot
from wenqu.answering.library import Bank, Library
from wenqu.knowledge.facts import Knowledge, MemoryKnowledge


def ask_all(
    domain: str,
    library: Library,
    bank: Bank | None,
    data: Path,
    output: Path,
    knowledge: Knowledge | None = None,
) -> None:
    """With no `knowledge`, the bot has its pack's facts."""
    replies, seconds, shown = [], [], []
    for gold in questions_of(domain, data):
        began = time.perf_counter()
        reply = load_bot(LANGUAGE).answer(gold["question"], library, bank, knowledge=knowledge)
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
    args = parser.parse_args()
    facts = MemoryKnowledge(()) if args.no_facts else None
    for name in DOMAINS:
        own = library_of(name, args.data, args.folder)
        ask_all(name, own, None, args.data, args.folder / f"{name}.jsonl", facts)
