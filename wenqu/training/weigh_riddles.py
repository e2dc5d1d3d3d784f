"""Fits the weights that combine the riddle solvers, and writes them into the pack.

The model-free solvers learn their own proportions on the riddles that trained the riddler. How
much each solver counts is then fitted on the held-out answers, which the riddler has never seen.
"""

import argparse
import json
import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wenqu.packs import Pack
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.panel import MODEL_FREE
from wenqu.riddles.puzzle import ROUTES
from wenqu.riddles.weighing import FILE, Scale
from wenqu.training import riddle_sheets as sheets
from wenqu.training.riddle_examples import PACK, Row, bucket, generated, is_held_out, usable
from wenqu.training.riddle_weighing import Sheet, Weights, fit

FOLDS = 5
# The share of its sure answers that must be right, with choices and without.
SURE_CHOOSING, SURE_GUESSING = 0.9, 0.8
# Riddles of one route that are tried without choices, beside those of the lantern set.
TRAINED_PER_ROUTE, HELD_PER_ROUTE = 300, 50


@dataclass(frozen=True)
class Stage:
    trained: Sequence[Sheet]
    held: Sequence[Sheet]

    @property
    def solvers(self) -> list[str]:
        return sorted({solver for sheet in self.held for solver, _ in sheet.columns})

    def weights(self, solvers: Collection[str] = ()) -> Weights:
        """For all its solvers, unless some are named."""
        solvers = solvers or self.solvers
        return fit(self.held, solvers, self._around(solvers))

    def folds(self, solvers: Collection[str] = ()) -> list[Weights]:
        """For each fold of answers, weights that were fitted without it."""
        solvers = solvers or self.solvers
        around = self._around(solvers)
        return [
            fit([sheet for sheet in self.held if fold_of(sheet.answer) != fold], solvers, around)
            for fold in range(FOLDS)
        ]

    def _around(self, solvers: Collection[str]) -> Weights | None:
        found = {solver for sheet in self.trained for solver, _ in sheet.columns}
        free = found.intersection(solvers, MODEL_FREE)
        return fit(self.trained, free) if free else None


class Stages:
    """The sheets of each stage, measured when first needed and kept in `work`."""

    def __init__(self, data: Path, work: Path) -> None:
        self._work, self._made, rows = work, generated(), usable(data)
        work.mkdir(parents=True, exist_ok=True)
        self._trained = [row for row in rows if not is_held_out(row.answer)]
        self._held = [row for row in rows if is_held_out(row.answer)]
        self.held_choices = [row for row in self._held if row.others]
        usual = load_lexicon(PACK).usual_name
        # An answer that was trained on under another name was not kept out.
        known = {usual(row.answer) for row in self._trained}
        unseen = [row for row in self._held if usual(row.answer) not in known]
        self.lantern = [row for row in unseen if not row.others]
        self.open = self.lantern + _some([r for r in unseen if r.others], HELD_PER_ROUTE)

    @cached_property
    def choosing(self) -> Stage:
        """Its held-out sheets start with those of `held_choices`."""
        trained = [row for row in self._trained if row.others]
        return Stage(
            self._measure("choices-trained", trained, sheets.choices_without_models),
            self._measure("choices-held", self.held_choices, sheets.choices),
        )

    @cached_property
    def sifting(self) -> Stage:
        trained = _some(self._trained, TRAINED_PER_ROUTE)
        return Stage(
            self._measure("sample-trained", trained, sheets.sample_without_models),
            self._measure("sample-held", self.open, sheets.sample),
        )

    @cached_property
    def guessing(self) -> Stage:
        """Its first sheets are those of `lantern`. No shortlist was sifted with weights that were
        fitted on its own answer."""
        folds = self.sifting.folds()

        def measure(row: Row) -> Sheet:
            return sheets.shortlist(
                row, lambda answer, route: Scale(by_solver(folds[fold_of(answer)][route]))
            )

        return Stage(self.sifting.trained, self._measure("shortlists-held", self.open, measure))

    def _measure(
        self, name: str, rows: Sequence[Row], measure: Callable[[Row], Sheet]
    ) -> list[Sheet]:
        """The rows' sheets, and then those of generated riddles from the same side of the split."""
        made = [row for row in self._made if is_held_out(row.answer) == name.endswith("held")]
        public = sheets.kept(self._work / f"{name}.pickle", rows, measure)
        return public + sheets.kept(self._work / f"{name}-generated.pickle", made, measure)


def fold_of(answer: str) -> int:
    return bucket(answer, FOLDS)


def _some(rows: Sequence[Row], count: int) -> list[Row]:
    by_route: dict[str, list[Row]] = {}
    for row in random.Random(0).sample(rows, len(rows)):
        by_route.setdefault(sheets.puzzle_of(row).route, []).append(row)
    return [row for own in by_route.values() for row in own[:count]]


def by_solver(weights: dict[tuple[str, str], float]) -> dict[str, dict[str, float]]:
    nested: dict[str, dict[str, float]] = {}
    for (solver, name), weight in weights.items():
        nested.setdefault(solver, {})[name] = round(weight, 3)
    return nested


def reaches(held: Sequence[Sheet]) -> dict[str, float]:
    """For each route, how often the answer is a candidate; smoothed, as some have few riddles."""
    found = {r: [s.right is not None for s in held if s.route == r] for r in ROUTES}
    return {route: round((sum(own) + 1) / (len(own) + 1), 3) for route, own in found.items()}


def confidence(sheet: Sheet, weights: Weights, reach: float) -> float:
    scores = sheet.scores(weights)
    return float(reach / np.exp(scores - scores.max()).sum()) if sheet.size else 0.0


def scales(stage: Stage, precision: float) -> dict[str, Scale]:
    folds, reach = stage.folds(), reaches(stage.held)
    tried = [(sheet, folds[fold_of(sheet.answer)]) for sheet in stage.held]
    outcomes = sorted((confidence(s, w, reach[s.route]), s.within(w)) for s, w in tried)[::-1]
    right = np.cumsum([hit for _, hit in outcomes]) / np.arange(1, len(outcomes) + 1)
    sure = round(min((outcomes[i][0] for i in np.flatnonzero(right >= precision)), default=1), 3)
    return {r: Scale(by_solver(own), reach[r], sure) for r, own in stage.weights().items()}


def write_weights(choosing: Stage, sifting: Stage, guessing: Stage, pack: Pack) -> None:
    fitted = {
        "choosing": scales(choosing, SURE_CHOOSING),
        "guessing": scales(guessing, SURE_GUESSING),
        "sifting": {route: Scale(by_solver(own)) for route, own in sifting.weights().items()},
    }
    routes = pack.rules("riddle_solving")["routes"]
    plain = {stage: {r: asdict(own[r]) for r in routes} for stage, own in fitted.items()}
    (pack.folder / FILE).write_text(json.dumps(plain, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the riddle solvers.")
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("work", type=Path, help="where to keep what is measured")
    args = parser.parse_args()
    stages = Stages(args.data, args.work)
    write_weights(stages.choosing, stages.sifting, stages.guessing, PACK)


if __name__ == "__main__":
    main()
