"""Publishes matching.jsonl as one bank, and asks its rewordings and near misses."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.evaluation import LANGUAGE
from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryBank, MemoryLibrary
from wenqu.answering.library import Entry
from wenqu.training.corpus import read_rows


def measure(labels: Path, folder: Path, language: str, show_misses: bool) -> None:
    rows = read_rows(labels)
    entries = [Entry(number, row["question"], str(number)) for number, row in enumerate(rows)]
    bank = MemoryBank(entries, folder / "bank", language)
    library = MemoryLibrary({}, folder / "library", language)
    asked = [(text, number) for number, row in enumerate(rows) for text in row["same"]]
    rewordings = len(asked)
    asked += [(text, None) for row in rows for text in row["different"]]
    found = wrong = 0
    for text, wanted in asked:
        served = load_bot(language).answer(text, library, bank).entry
        found += served is not None and served == wanted
        wrong += served is not None and served != wanted
        if show_misses and served != wanted:
            print(text, "|", *("-" if n is None else rows[n]["question"] for n in (wanted, served)))
    print(f"rewordings found: {found} of {rewordings} ({found / rewordings:.1%})")
    print(f"wrong entry served: {wrong} of {len(asked)} ({wrong / len(asked):.1%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=Path, default=Path(__file__).parent / "matching.jsonl")
    parser.add_argument("--language", default=LANGUAGE)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        measure(args.labels, Path(temporary), args.language, args.misses)
