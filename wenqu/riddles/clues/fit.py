"""Whether a word is what the hint asks for, and common enough to be an answer."""

from math import log1p

from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.hints import IDIOM
from wenqu.riddles.lexicon import length_of, load_lexicon
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind
from wenqu.text.phrases import gap


class Fit:
    def __init__(self, puzzle: Puzzle) -> None:
        self._hint, self._lexicon = puzzle.hint, load_lexicon(puzzle.pack)
        self._pieces = str.split if gap(puzzle.pack) else list
        self._topic = set(self._pieces(puzzle.hint.topic))

    def __call__(self, word: str) -> Finding:
        hint, kinds, pieces = self._hint, self._lexicon.kinds(word), self._pieces(word)
        right = not kinds.isdisjoint(hint.kinds)
        measures = {
            "wrong_length": hint.length not in (None, length_of(word)),
            "kind": right,
            "other_kind": bool(kinds and hint.kinds) and not right,
            "four": IDIOM in hint.kinds and len(word) == 4,
            "names_hint": len(self._topic.intersection(pieces)) / len(pieces),
        }
        evidence = [Evidence(Kind.CATEGORY, (hint.topic,), word)] if right else []
        if hint.length == length_of(word) > 1:
            evidence.append(Evidence(Kind.LENGTH, (str(hint.length),), word))
        return Finding(measures, tuple(evidence))


class Familiarity:
    def __init__(self, puzzle: Puzzle) -> None:
        self._dictionary = puzzle.dictionary

    def __call__(self, word: str) -> Finding:
        count = self._dictionary.count
        measures = {
            "count": log1p(count(word)) / 5,
            "listed": count(word) > 0,
            "defined": bool(self._dictionary.definitions(word)),
            "characters": sum(log1p(count(c)) for c in word) / len(word) / 5,
            "length": min(len(word), 6) / 3,
        }
        return Finding(measures)
