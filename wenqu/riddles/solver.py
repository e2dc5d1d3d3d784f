"""The solvers together: routed by the type of riddle, and weighed as training found best."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.riddles.clues.assembly import Assembly
from wenqu.riddles.clues.descriptions import Facts, Glosses
from wenqu.riddles.clues.echoes import Puns, Repeats
from wenqu.riddles.clues.fit import Familiarity, Fit
from wenqu.riddles.clues.senses import Senses
from wenqu.riddles.clues.shapes import Shapes
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.puzzle import MAX_ANSWER, MAX_CHOICES, BadRiddle, Puzzle, plain
from wenqu.riddles.seen import digest, seen_digests
from wenqu.riddles.solution import Candidate, Solution

CLUES = {
    "assembly": Assembly,
    "glyph": Shapes,
    "repeats": Repeats,
    "pinyin": Puns,
    "senses": Senses,
    "hint": Fit,
    "familiarity": Familiarity,
    "gloss": Glosses,
    "facts": Facts,
}
WEIGHTS = {
    "assembly": {"built": 8, "used": 4, "left": 5},
    "glyph": {"spelled": 5},
    "pinyin": {"same": 1},
    "senses": {"mean": 4, "compound": 2},
    "hint": {"wrong_length": -5, "kind": 2},
    "familiarity": {"count": 0.5},
    "gloss": {"characters": 3, "pairs": 3},
    "facts": {"linked": 1},
}


class Solver:
    """`knowledge` is any store of facts. Bad input raises BadRiddle."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def choose(
        self, riddle: str, hint: str, choices: Sequence[str], knowledge: Knowledge | None = None
    ) -> Solution:
        if not 0 < len(choices) <= MAX_CHOICES:
            raise BadRiddle(f"A riddle has 1 to {MAX_CHOICES} choices.")
        if not all(0 < len(choice.strip()) <= MAX_ANSWER for choice in choices):
            raise BadRiddle(f"A choice has 1 to {MAX_ANSWER} characters.")
        ranked = self._rank(Puzzle.read(riddle, hint, self.pack, knowledge), choices, len(choices))
        return Solution(ranked, ranked[0].probability > 0.7, choices.index(ranked[0].answer))

    def guess(
        self,
        riddle: str,
        hint: str = "",
        extra_candidates: Iterable[str] = (),
        count: int = 5,
        knowledge: Knowledge | None = None,
    ) -> Solution:
        puzzle = Puzzle.read(riddle, hint, self.pack, knowledge)
        words = [*load_lexicon(self.pack).candidates(puzzle.hint), *extra_candidates]
        ranked = self._rank(puzzle, words, count) if words else ()
        return Solution(ranked, bool(ranked) and ranked[0].probability > 0.7)

    def has_seen(self, riddle: str) -> bool:
        return digest(riddle, self.pack) in seen_digests(self.pack)

    def _rank(self, puzzle: Puzzle, answers: Sequence[str], count: int) -> tuple[Candidate, ...]:
        answers = sorted(set(answers))
        clues = [CLUES[name](puzzle) for name in WEIGHTS]
        found = [[clue(plain(a, self.pack) or a) for clue in clues] for a in answers]
        votes = np.array(
            [
                [
                    sum(w * f.measures.get(k, 0) for k, w in own.items())
                    for f, own in zip(row, WEIGHTS.values(), strict=True)
                ]
                for row in found
            ]
        )
        votes = votes - votes.mean(0)
        odds = np.exp(votes.sum(1))
        ranked = []
        for i in np.argsort(-odds, kind="stable")[:count]:
            used = [j for j in np.argsort(-votes[i]) if votes[i, j] > 0.1]
            evidence = tuple(e for j in used for e in found[i][j].evidence)
            support = tuple((list(WEIGHTS)[j], float(votes[i, j])) for j in used)
            ranked.append(Candidate(answers[i], float(odds[i] / odds.sum()), evidence, support))
        return tuple(ranked)


@cache
def load_solver(language: str) -> Solver:
    return Solver(Pack(language))
