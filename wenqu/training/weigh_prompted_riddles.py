"""Fits the weights that combine a prompted riddler with the model-free solvers.

With choices, it uses the scores that training wrote for the held-out answers. Without, it runs
the solver on some of those riddles.
"""

import argparse
import json
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.lexicon import length_of, load_lexicon
from wenqu.riddles.panel import MODEL_FREE, solvers_of
from wenqu.riddles.weighing import Scale
from wenqu.training import riddle_sheets as sheets
from wenqu.training.fit_prompted_riddler import VIEWS
from wenqu.training.prompted_riddle_examples import PACK, RULES, split
from wenqu.training.riddle_examples import Row
from wenqu.training.riddle_weighing import Sheet
from wenqu.training.weigh_riddles import Stage, by_solver, fold_of, write_weights

# Riddles that are tried without choices.
OPEN = 200
# The public riddles have no hints, so one in this many is given a true one, to weigh that solver.
HINTED = 8

Scores = Sequence[Sequence[float]]


def hinted(number: int, row: Row) -> Row:
    if number % HINTED:
        return row
    kinds = load_lexicon(PACK).kinds(row.answer)
    hint = RULES["topics"][min(kinds)] if kinds else f"{length_of(row.answer)} letters"
    return replace(row, hint=hint)


def scored_sheet(row: Row, scores: Scores) -> Sheet:
    """`scores` run by view, then word, and the answer comes first."""
    puzzle, words = sheets.puzzle_of(row), [row.answer, *row.others]
    clues = {name: MODEL_FREE[name](puzzle) for name in solvers_of(PACK) if name in MODEL_FREE}
    findings = (
        {name: clue(word) for name, clue in clues.items()}
        | {view: Finding({"score": own[n]}) for view, own in zip(VIEWS, scores, strict=True)}
        for n, word in enumerate(words)
    )
    return Sheet.of(puzzle.route, row.answer, words, findings)


class Stages:
    def __init__(self, data: Path, work: Path) -> None:
        self._work, self.held = work, split(data)[1]
        self.scores: dict[str, list[Scores]] = json.loads(
            (work / "riddler.scores.json").read_text()
        )
        self._hinted = [hinted(number, row) for number, row in enumerate(self.held)]
        self._open = random.Random(0).sample(self._hinted, OPEN)

    @cached_property
    def choosing(self) -> Stage:
        pairs = zip(self._hinted, self.scores["held"], strict=True)
        return Stage((), [scored_sheet(row, scores) for row, scores in pairs])

    @cached_property
    def sifting(self) -> Stage:
        return Stage((), sheets.kept(self._work / "sample.pickle", self._open, sheets.sample))

    @cached_property
    def guessing(self) -> Stage:
        folds = self.sifting.folds()

        def measure(row: Row) -> Sheet:
            return sheets.shortlist(
                row, lambda answer, route: Scale(by_solver(folds[fold_of(answer)][route]))
            )

        return Stage((), sheets.kept(self._work / "shortlists.pickle", self._open, measure))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the riddle solvers.")
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("work", type=Path, help="holds riddler.scores.json, and what is measured")
    args = parser.parse_args()
    stages = Stages(args.data, args.work)
    write_weights(stages.choosing, stages.sifting, stages.guessing, PACK)


if __name__ == "__main__":
    main()
