"""From measured riddles to a pack's weights for choosing, sifting and guessing."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from wenqu.packs import Pack
from wenqu.riddles.panel import MODEL_FREE
from wenqu.riddles.puzzle import ROUTES
from wenqu.riddles.weighing import FILE, Scale
from wenqu.training import riddle_sheets as sheets
from wenqu.training.riddle_examples import Row, bucket
from wenqu.training.riddle_weighing import Sheet, Weights, fit

FOLDS = 5
# The share of its sure answers that must be right, with choices and without.
SURE_CHOOSING, SURE_GUESSING = 0.9, 0.8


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

    def shortlister(self) -> Callable[[Row], Sheet]:
        """Of the sifting stage. No shortlist is sifted with weights fitted on its own answer."""
        folds = self.folds()

        def scale(answer: str, route: str) -> Scale:
            return Scale(by_solver(folds[fold_of(answer)][route]))

        return lambda row: sheets.shortlist(row, scale)

    def _around(self, solvers: Collection[str]) -> Weights | None:
        found = {solver for sheet in self.trained for solver, _ in sheet.columns}
        free = found.intersection(solvers, MODEL_FREE)
        return fit(self.trained, free) if free else None


def fold_of(answer: str) -> int:
    return bucket(answer, FOLDS)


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
