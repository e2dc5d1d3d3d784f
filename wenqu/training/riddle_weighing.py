"""Fitting the weights that combine the solvers: a conditional logit over each riddle's words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from wenqu.riddles.panel import Findings
from wenqu.riddles.puzzle import ROUTES

# A measure is named by its solver and its own name.
Measure = tuple[str, str]
Weights = dict[str, dict[Measure, float]]

# Penalties on the square of the weights that all routes share, and of each route's departure.
SHARED, OWN = 1.0, 4.0


@dataclass(frozen=True)
class Sheet:
    """One riddle's candidates as measured. `right` is None where the answer is not among them."""

    route: str
    answer: str
    right: int | None
    size: int
    columns: dict[Measure, np.ndarray]

    @classmethod
    def of(
        cls, route: str, answer: str, words: Sequence[str], findings: Iterable[Findings]
    ) -> "Sheet":
        columns: dict[Measure, np.ndarray] = {}
        for row, found in enumerate(findings):
            for solver, finding in found.items():
                for name, value in finding.measures.items():
                    if (solver, name) not in columns:
                        columns[solver, name] = np.zeros(len(words), np.float32)
                    columns[solver, name][row] = value
        right = words.index(answer) if answer in words else None
        return cls(route, answer, right, len(words), columns)

    def scores(self, weights: Weights) -> np.ndarray:
        own = weights[self.route]
        return sum((own.get(k, 0) * v for k, v in self.columns.items()), np.zeros(self.size))

    def within(self, weights: Weights, top: int = 1) -> float:
        """The chance that the answer is in the top few, were ties broken at random."""
        if self.right is None:
            return 0.0
        scores = self.scores(weights)
        above, level = (scores > scores[self.right]).sum(), (scores == scores[self.right]).sum()
        return float(np.clip((top - above) / level, 0, 1))


def fit(
    sheets: Sequence[Sheet], solvers: Collection[str], around: Weights | None = None
) -> Weights:
    """Weights for the measures of these solvers.

    `around` holds weights that were fitted on many more riddles than these. A solver that has
    them keeps their proportions, and only its loudness is fitted again.
    """
    sheets = [sheet for sheet in sheets if sheet.right is not None]
    known = {measure for own in (around or {}).values() for measure in own}
    measures = sorted({m for s in sheets for m in s.columns if m[0] in solvers} | known)
    groups = [(m[0], "") if m in known else m for m in measures]
    free = sorted(set(groups))
    # For each route, the matrix that turns the free weights into a weight for each measure.
    spread = np.zeros((len(ROUTES), len(measures), len(free)))
    for r, route in enumerate(ROUTES):
        for m, measure in enumerate(measures):
            share = around[route][measure] if around and measure in known else 1
            spread[r, m, free.index(groups[m])] = share
    routes = np.array([ROUTES.index(sheet.route) for sheet in sheets])
    tables = [_table(sheet, measures) @ spread[r] for sheet, r in zip(sheets, routes, strict=True)]
    fitted = _conditional_logit(tables, routes, np.array([sheet.right for sheet in sheets]))
    return {
        route: dict(zip(measures, (spread[r] @ fitted[r]).tolist(), strict=True))
        for r, route in enumerate(ROUTES)
    }


def _table(sheet: Sheet, measures: Sequence[Measure]) -> np.ndarray:
    table = np.stack([sheet.columns.get(m, np.zeros(sheet.size)) for m in measures], axis=1)
    return np.asarray(table - table.mean(0))


def _conditional_logit(
    tables: Sequence[np.ndarray], routes: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """A row of weights for each route."""
    x, sizes = np.concatenate(tables), np.array([len(table) for table in tables])
    starts, row_routes = np.cumsum(sizes) - sizes, np.repeat(routes, sizes)
    places = [np.flatnonzero(row_routes == route) for route in range(len(ROUTES))]
    blocks = [x[place] for place in places]
    penalty = np.array([SHARED] + [OWN] * len(ROUTES))[:, None]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights, scores = flat.reshape(len(penalty), -1), np.zeros(len(x))
        for place, block, own in zip(places, blocks, weights[1:], strict=True):
            scores[place] = block @ (weights[0] + own)
        totals = np.logaddexp.reduceat(scores, starts)
        errors = np.exp(scores - np.repeat(totals, sizes))
        errors[starts + right] -= 1
        slopes = np.array([errors[p] @ block for p, block in zip(places, blocks, strict=True)])
        value = totals.sum() - scores[starts + right].sum() + (penalty * weights**2).sum() / 2
        return value, (np.vstack([slopes.sum(0), slopes]) + penalty * weights).ravel()

    start = np.zeros(len(penalty) * x.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    weights = found.x.reshape(len(penalty), -1)
    return np.asarray(weights[0] + weights[1:])
