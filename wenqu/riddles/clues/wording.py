"""Solvers for a language that spells its words and sets them apart."""

import re

from wenqu.riddles.clues.descriptions import SHOWN
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.forms import forms
from wenqu.riddles.hints import read_hint
from wenqu.riddles.lexicon import length_of, load_lexicon, telling_words
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind

# A shorter word is found among other letters by chance.
SHORTEST = 4


class SharedWords:
    """Words of the riddle that are also in the thing's description."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._lexicon = load_lexicon(puzzle.pack)
        self._words = telling_words(puzzle.text, puzzle.pack)

    def __call__(self, word: str) -> Finding:
        weights = self._lexicon.gloss_weights(word)
        shared = sorted(self._words.keys() & weights.keys(), key=lambda s: (-weights[s], s))
        if not shared:
            return Finding()
        share = 10 * sum(weights[stem] for stem in shared) / len(self._words) ** 0.5
        shown = tuple(self._words[stem] for stem in shared[:SHOWN])
        evidence = Evidence(Kind.GLOSS, shown, word, self._lexicon.gloss(word))
        return Finding({"share": share}, (evidence,))


class Listed:
    """The lexicon holds everyday things, which riddles are mostly about."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._lexicon = load_lexicon(puzzle.pack)

    def __call__(self, word: str) -> Finding:
        return Finding({"listed": bool(self._lexicon.kinds(word))})


class Mention:
    """A good riddle avoids its answer, but a trick question often holds it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._pack = puzzle.pack
        self._said = {form: word for word in puzzle.words for form in forms(word, puzzle.pack)}

    def __call__(self, word: str) -> Finding:
        said = next((self._said[f] for f in forms(word, self._pack) if f in self._said), None)
        return Finding({"said": 1}, (Evidence(Kind.WORD, (said,), word),)) if said else Finding()


class Letters:
    """What the riddle says of its answer's spelling, and an answer hidden in its letters."""

    def __init__(self, puzzle: Puzzle) -> None:
        rules = puzzle.pack.rules("riddle_solving")["letters"]
        ends = {
            0: re.search(rules["first"], puzzle.text),
            -1: re.search(rules["last"], puzzle.text),
        }
        self._ends = {place: found[1] for place, found in ends.items() if found}
        self._length = read_hint(puzzle.text, puzzle.pack).length
        self._words = [word for word in puzzle.words if len(word) >= SHORTEST]
        self._jumbled = {"".join(sorted(word)): word for word in self._words}
        self._initials = "".join(re.findall(rules["initial"], puzzle.text))

    def __call__(self, word: str) -> Finding:
        stated = {letter: word[place] == letter for place, letter in self._ends.items()}
        evidence = [Evidence(Kind.LETTERS, (c,), word) for c, fits in stated.items() if fits]
        if self._length == length_of(word):
            evidence.append(Evidence(Kind.LENGTH, (str(self._length),), word))
        measures = {"stated": len(evidence)}
        if sources := self._hiding(word):
            measures["hidden"] = 1
            evidence.append(Evidence(Kind.LETTERS, sources, word))
        return Finding(measures, tuple(evidence))

    def _hiding(self, word: str) -> tuple[str, ...]:
        """The first letters of its lines, an anagram, or a word that it starts in the middle of."""
        if len(word) < SHORTEST or word in self._words:
            return ()
        if word in self._initials:
            return tuple(word)
        holder = next((own for own in self._words if word in own[1:]), None)
        found = self._jumbled.get("".join(sorted(word)), holder)
        return (found,) if found else ()
