"""Fits the confidence of a foreign question's best hit, on documents kept out of the glossary."""

import argparse
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wenqu.across.answer import LEAST, SEARCHED
from wenqu.across.glossary import gloss
from wenqu.across.weighing import signs
from wenqu.answering.candidates import Features, weigh
from wenqu.answering.in_memory import MemoryBank
from wenqu.answering.library import Entry
from wenqu.packs import Pack
from wenqu.reading.odds import probability
from wenqu.reading.windows import Task
from wenqu.search.index import Index
from wenqu.training.calibrate import fit, libraries_of, write_tables
from wenqu.training.fit_glossary import translated
from wenqu.training.labelled import read_shelf

# The share of questions that are asked again with what answers them taken away.
HIDDEN = 0.5

# A question, where it is searched, the texts there by their ids, and the text that is right.
Case = tuple[str, Index, Mapping[int, str], str]


def trials(
    cases: Sequence[Case], task: Task, pack: Pack, asker: Pack
) -> Iterator[tuple[Features, bool]]:
    for question, index, texts, right in cases:
        glossed = gloss(question, pack, asker)
        hits = index.search(glossed.query, SEARCHED)
        without = [hit for hit in hits if not texts[hit.id].endswith(right)]
        for own in [hits, without][: 1 + (random.random() < HIDDEN)]:
            yield (
                signs(glossed, own, texts[own[0].id], task, pack),
                texts[own[0].id].endswith(right),
            )


def weights(cases: Sequence[Case], task: Task, pack: Pack, asker: Pack) -> dict[str, float]:
    rows, right = zip(*trials(cases, task, pack, asker), strict=True)
    fitted = fit(rows, right)
    shown = [
        r for row, r in zip(rows, right, strict=True) if probability(weigh(row, fitted)) >= LEAST
    ]
    print(f"{len(rows)} trials, {sum(right)} with the right hit first:", end=" ")
    print(f"{len(shown)} shown, {sum(shown)} of them right")
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("folder", type=Path, help="where to keep indexes")
    parser.add_argument("--language", default="zh")
    parser.add_argument("--asker", default="en")
    args = parser.parse_args()
    random.seed(0)
    pack, asker = Pack(args.language), Pack(args.asker)
    shelf = read_shelf(args.data, args.language).part(held_out=True)
    libraries, asked = libraries_of(shelf, args.folder, pack), translated(shelf, pack, asker)
    texts = {
        library: {s.id: f"{s.context}\n{s.passage.text}" for s in library.all}
        for library in libraries.values()
    }
    formal = dict(enumerate(dict.fromkeys(q.formal for q in shelf.questions if q.span)))
    entries = [Entry(id_, question, "") for id_, question in formal.items()]
    bank = MemoryBank(entries, args.folder / "bank", pack.language)
    homes = {q: libraries[q.clause.title] for q in asked}
    cases: dict[Task, list[Case]] = {
        Task.READ: [(t, homes[q].index, texts[homes[q]], q.clause.text) for q, t in asked.items()],
        Task.MATCH: [(text, bank.index, formal, q.formal) for q, text in asked.items()],
    }
    tables = {task.name.lower(): weights(own, task, pack, asker) for task, own in cases.items()}
    write_tables(tables, pack.folder / f"across_{asker.language}.toml", "calibrate_across")


if __name__ == "__main__":
    main()
