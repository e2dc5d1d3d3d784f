"""The five solvers on a riddler that fills blanks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.dictionary import HAN
from wenqu.riddles.layout import BLANKS, Arranger, blank_shares
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind

if TYPE_CHECKING:
    from wenqu.riddles.riddler import Riddler

# Attention is quadratic in the length of a pass, so many candidates take several.
BRANCHES = 12
# In standard deviations above the mean character: about the best ten in the vocabulary.
SURE_REREADING = 3.5


class Reading:
    """One riddle through the riddler. The first pass judges `words` and scores every character,
    which is all that `masked` and `reread` need for any word."""

    def __init__(self, puzzle: Puzzle, riddler: "Riddler", words: Sequence[str] = ()) -> None:
        self._riddler, self._columns = riddler, riddler.columns
        self._arranger = Arranger(puzzle, riddler.model.tokenizer)
        self._gloss = load_lexicon(puzzle.pack).gloss if puzzle.route == "thing" else lambda _: ""
        self._verdicts: dict[tuple[str, str], tuple[float, float]] = {}
        logits = self._pass(self._branches(words)[:BRANCHES])
        scores = (logits - logits.mean(1, keepdims=True)) / logits.std(1, keepdims=True)
        for place, character in enumerate(self._arranger.text):
            if character in self._columns:
                scores[place, self._columns[character]] = 0  # the model would only copy it
        self._blanks: list[list[float]] = scores[-BLANKS:].T.tolist()
        self._reread: list[float] = scores[:-BLANKS].max(0).tolist()
        self._scores = scores[:-BLANKS]
        self.judge(words)

    def judge(self, words: Sequence[str]) -> None:
        """Must come before `choice`, `binary` or `glossed` is asked about these words."""
        waiting = [branch for branch in self._branches(words) if branch not in self._verdicts]
        for start in range(0, len(waiting), BRANCHES):
            self._pass(waiting[start : start + BRANCHES])

    def proposals(self) -> list[str]:
        return []

    def masked(self, word: str) -> Finding:
        total = sum(
            share * score
            for character, shares in zip(word, blank_shares(len(word)), strict=True)
            if character in self._columns
            for share, score in zip(shares, self._blanks[self._columns[character]], strict=True)
        )
        return Finding({"mean": total / len(word)})

    def reread(self, word: str) -> Finding:
        scores = {c: self._reread[self._columns[c]] for c in word if c in self._columns}
        sources = {c: self._source(c) for c, score in scores.items() if score > SURE_REREADING}
        evidence = (Evidence(Kind.REREAD, (s,), c) for c, s in sources.items() if HAN.match(s))
        mean = sum(scores.get(c, 0) for c in word) / len(word)
        return Finding({"mean": mean, "best": max(scores.values(), default=0)}, tuple(evidence))

    def choice(self, word: str) -> Finding:
        return Finding({"score": self._verdicts[word, ""][0]})

    def binary(self, word: str) -> Finding:
        return Finding({"score": self._verdicts[word, ""][1]})

    def glossed(self, word: str) -> Finding:
        """The multiple-choice score again, with the word's description if it has one."""
        return Finding({"score": self._verdicts[word, self._gloss(word)][0]})

    def _source(self, character: str) -> str:
        return self._arranger.text[self._scores[:, self._columns[character]].argmax()]

    def _branches(self, words: Sequence[str]) -> list[tuple[str, str]]:
        """Sorted, because int8 rounding depends a little on what shares a pass."""
        return sorted({(word, gloss) for word in words for gloss in ("", self._gloss(word))})

    def _pass(self, branches: Sequence[tuple[str, str]]) -> np.ndarray:
        layout = self._arranger.arrange(branches)
        states, logits = self._riddler.run(layout, [*layout.text, *layout.blanks])
        choice, binary = (self._riddler.model.head(n, states)[:, 0] for n in ("choice", "binary"))
        for branch, word in zip(branches, layout.words, strict=True):
            self._verdicts[branch] = float(choice[word.start - 1]), float(binary[word].mean())
        return logits
