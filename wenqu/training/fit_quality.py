"""Weighs the signs of a publishable draft, from verdicts on drafts of the held-out documents.

`draft` writes rows to grade. Give each a `publishable`, keep them without their passage and
answer in the language's labels as quality/verdicts.jsonl, and `fit` writes quality.toml.
"""

import argparse
import json
import random
from pathlib import Path

from wenqu.packs import Pack
from wenqu.questions.drafter import Drafter
from wenqu.training.calibrate import fit, libraries_of, write_tables
from wenqu.training.corpus import read_rows
from wenqu.training.labelled import LABELS, read_shelf


def draft(data: Path, folder: Path, count: int, pack: Pack) -> None:
    libraries = libraries_of(read_shelf(data, pack.language).part(held_out=True), folder, pack)
    sources = [
        s for title, library in libraries.items() for s in library.all if s.document.title == title
    ]
    for source in random.Random(0).sample(sources, count):
        for own in Drafter(pack).checked([source], libraries[source.document.title]):
            signs = {name: round(value, 3) for name, value in own.signs.items()}
            row = {"question": own.question, "answer": own.answer, "passage": source.passage.text}
            print(json.dumps(row | {"signs": signs}, ensure_ascii=False), flush=True)


def weigh_verdicts(pack: Pack) -> None:
    rows = read_rows(LABELS / pack.language / "quality" / "verdicts.jsonl")
    weights = fit([row["signs"] for row in rows], [row["publishable"] for row in rows])
    write_tables({"weights": weights}, pack.folder / "quality.toml", "fit_quality")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="zh")
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("fit")
    drafting = steps.add_parser("draft")
    drafting.add_argument("data", type=Path, help="the folder of public sets")
    drafting.add_argument("folder", type=Path, help="where to keep indexes")
    drafting.add_argument("--passages", type=int, default=300)
    args = parser.parse_args()
    if args.step == "fit":
        weigh_verdicts(Pack(args.language))
    else:
        draft(args.data, args.folder, args.passages, Pack(args.language))
