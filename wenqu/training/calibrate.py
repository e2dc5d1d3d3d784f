"""Fits the weights that rank readings and turn the best into a confidence.

It asks the questions of the documents that were kept out of training, a library's worth of
documents at a time, and writes the pack's calibration.toml.
"""

import argparse
import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from wenqu.answering.candidates import Candidate, Features, read_all, weigh
from wenqu.answering.confidence import standing
from wenqu.answering.finding import search
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.library import Source
from wenqu.answering.rounds import MOST
from wenqu.answering.scope import Scope
from wenqu.answering.verdicts import is_doubtful
from wenqu.knowledge import starter_knowledge
from wenqu.packs import Pack
from wenqu.parsing.passage import ParsedDocument, Passage
from wenqu.reading.odds import probability
from wenqu.training.corpus import Clause
from wenqu.training.labelled import Labelled, Shelf, read_everyday, read_shelf
from wenqu.training.mining import TWIN, likeness

DOCUMENTS_EACH = 14
# The share of answerable questions whose passage is hidden, which makes them near misses.
HIDDEN = 0.1


@dataclass(frozen=True)
class Trial:
    question: Labelled
    candidates: Sequence[Candidate]

    def is_right(self, candidate: Candidate) -> bool:
        asked, text = self.question, candidate.source.passage.text
        wanted = asked.kind if asked.kind in ("yes", "no") else None
        if not asked.span or candidate.reading.polarity != wanted:
            return False
        if text == asked.clause.text:
            start, end = candidate.reading.span
            return start < asked.span[1] and end > asked.span[0]
        return asked.answer in candidate.short_answer and likeness(text, asked.clause.text) > TWIN


def libraries_of(shelf: Shelf, folder: Path, pack: Pack) -> dict[str, MemoryLibrary]:
    """For each title, a library that holds its document among others."""
    passages = defaultdict(list)
    for clause in shelf.clauses:
        passages[clause.title].append(Passage(clause.text, clause.heading, is_row=clause.is_row))
    count, libraries = max(1, len(passages) // DOCUMENTS_EACH), {}
    for number in range(count):
        titles = [title for title in passages if zlib.adler32(title.encode()) % count == number]
        documents = {title: ParsedDocument(title, tuple(passages[title])) for title in titles}
        library = MemoryLibrary(documents, folder / str(number), pack.language)
        libraries.update(dict.fromkeys(titles, library))
    return libraries


def trials(shelf: Shelf, folder: Path, count: int, pack: Pack) -> Iterator[Trial]:
    libraries = libraries_of(shelf, folder, pack)
    wordings = [(question, asked) for question in shelf.questions for asked in question.wordings]
    for question, asked in tqdm(random.sample(wordings, min(count, len(wordings))), "Asking"):
        library = libraries[question.clause.title]
        scope = Scope(
            frozenset(d.id for d in library.documents), frozenset(), frozenset(), asked, ()
        )
        found, links = search(scope, library, pack, starter_knowledge(pack))
        if question.span and random.random() < HIDDEN:
            found = [pair for pair in found if pair[1].passage.text != question.clause.text]
        judged = [pair for pair in found if not _is_twin(pair[1], question.clause)][:MOST]
        trusted = [link for link in links if link.is_trusted]
        if candidates := read_all(judged, scope, pack, trusted, judged[:1]):
            yield Trial(question, candidates)


def fit(rows: Sequence[Features], right: Sequence[bool]) -> dict[str, float]:
    model = LogisticRegression(C=3, max_iter=1000).fit([list(row.values()) for row in rows], right)
    return {"bias": model.intercept_[0], **dict(zip(rows[0], model.coef_[0], strict=True))}


def calibrate(done: Sequence[Trial], least: float, pack: Pack) -> dict[str, dict[str, float]]:
    every = [(candidate, trial) for trial in done for candidate in trial.candidates]
    ranking = fit([c.features for c, _ in every], [trial.is_right(c) for c, trial in every])
    rows, right, doubted = [], [], 0
    for trial in done:
        ranked = [replace(c, odds=weigh(c.features, ranking)) for c in trial.candidates]
        best = max(ranked, key=lambda candidate: candidate.odds)
        if is_doubtful(best.reading, pack):
            doubted += 1
            continue
        rows.append(standing(best, ranked, pack))
        right.append(trial.is_right(best))
    confidence = fit(rows, right)
    chances, is_right = np.array([probability(weigh(r, confidence)) for r in rows]), np.array(right)
    _report(chances, is_right)
    is_polar = np.array([row["polar"] > 0 for row in rows])
    given = is_polar & (chances >= least)
    print(f"yes or no: {given.sum()} of {is_polar.sum() + doubted} given,", end=" ")
    print(f"{is_right[given].sum()} of them right")
    return {"ranking": ranking, "confidence": confidence, "thresholds": {"answer": least}}


def _report(confidence: np.ndarray, right: np.ndarray) -> None:
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        band = (confidence >= low) & (confidence < low + 0.2)
        print(f"confidence {low:.1f} to {low + 0.2:.1f}: {right[band].sum()} of {band.sum()} right")


def _is_twin(source: Source, clause: Clause) -> bool:
    """Another place's version of the clause may answer too, and the labels would not know."""
    return (
        source.document.title != clause.title and likeness(source.passage.text, clause.text) > TWIN
    )


def write_tables(tables: dict[str, dict[str, float]], path: Path, recipe: str) -> None:
    lines = [f"# Written by wenqu.training.{recipe}."]
    for name, weights in tables.items():
        lines += ["", f"[{name}]", *(f"{key} = {value:.3f}" for key, value in weights.items())]
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("folder", type=Path, help="where to keep indexes")
    parser.add_argument("--language", default="zh")
    parser.add_argument("--questions", type=int, default=1000)
    parser.add_argument("--least", type=float, default=0.5, help="the confidence that is answered")
    args = parser.parse_args()
    random.seed(0)
    pack = Pack(args.language)
    shelf = read_shelf(args.data, args.language).part(held_out=True)
    done = list(trials(shelf, args.folder, args.questions, pack))
    if (everyday := read_everyday(args.language, held_out=True)).questions:
        done += trials(everyday, args.folder / "everyday", args.questions, pack)
    tables = calibrate(done, args.least, pack)
    write_tables(tables, pack.folder / "calibration.toml", "calibrate")


if __name__ == "__main__":
    main()
