"""Turning what the solvers found into probabilities and reasons, with the pack's weights."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from wenqu.packs import Pack
from wenqu.riddles.panel import Findings
from wenqu.riddles.solution import Candidate

FILE = "riddle_solving_weights.json"
# In log odds: a solver that adds less than this is not named as a reason.
TELLING = 0.1


@dataclass(frozen=True)
class Scale:
    """The weight of each measure of each solver, for one route at one stage.

    `reach` is how often the answer is among the candidates at all. From a probability of `sure`
    upwards, the best candidate was usually right on held-out riddles.
    """

    weights: Mapping[str, Mapping[str, float]]
    reach: float = 1.0
    sure: float = 1.0

    def votes(self, found: Findings) -> list[float]:
        return [
            sum(weights.get(name, 0) * value for name, value in found[solver].measures.items())
            for solver, weights in self.weights.items()
        ]

    def rank(self, answers: Sequence[str], findings: Sequence[Findings]) -> list[Candidate]:
        """Best first; a tie goes by spelling, never by the order given."""
        votes = np.array([self.votes(found) for found in findings])
        votes -= votes.mean(0)
        odds = np.exp(votes.sum(1) - votes.sum(1).max())
        chances = self.reach * odds / odds.sum()
        candidates = map(self._candidate, answers, findings, votes.tolist(), chances.tolist())
        return sorted(candidates, key=lambda candidate: (-candidate.probability, candidate.answer))

    def _candidate(
        self, answer: str, found: Findings, votes: Sequence[float], chance: float
    ) -> Candidate:
        pairs = sorted(zip(self.weights, votes, strict=True), key=lambda pair: -pair[1])
        support = tuple((solver, vote) for solver, vote in pairs if vote >= TELLING)
        evidence = dict.fromkeys(step for solver, _ in support for step in found[solver].evidence)
        return Candidate(answer, chance, tuple(evidence), support)


@cache
def load_scales(pack: Pack) -> dict[str, dict[str, Scale]]:
    """By stage (`choosing`, `sifting` or `guessing`) and then by route."""
    stages = json.loads((pack.folder / FILE).read_text("utf-8"))
    return {
        stage: {route: Scale(**scale) for route, scale in routes.items()}
        for stage, routes in stages.items()
    }
