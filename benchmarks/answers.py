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


def ask_all(domain: str, library: Library, bank: Bank | None, data: Path, output: Path) -> None:
    replies, seconds, shown = [], [], []
    for gold in questions_of(domain, data):
        began = time.perf_counter()
        reply = load_bot(LANGUAGE).answer(gold["question"], library, bank).as_json()
        seconds.append(time.perf_counter() - began)
        replies.append({"id": gold["id"], **reply})
        if gold["kind"] != "unanswerable":
            passages = reply["citations"] + reply["nearest"]
            shown.append(any(holds_answer(passage["text"], gold) for passage in passages))
    write_rows(replies, output)
    print(f"{output}: evidence cited or offered {statistics.mean(shown):.1%},", end=" ")
    print(f"median {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    args = options(__doc__).parse_args()
    for name in DOMAINS:
        own = library_of(name, args.data, args.folder)
        ask_all(name, own, None, args.data, args.folder / f"{name}.jsonl")
