"""Without choices: from a whole lexicon down to the few words worth the model's time."""

from collections.abc import Iterable
from heapq import nlargest
from math import log1p

from wenqu.riddles.lexicon import COMMON_CHARACTERS, length_of, load_lexicon
from wenqu.riddles.panel import Panel
from wenqu.riddles.weighing import Scale

# Beside the masked-word and rereading scores, when there are too many idioms to glance at.
COMMONNESS = 0.1
NARROWED = 1000


def pool(panel: Panel) -> list[str]:
    """The lexicon's words that fit the hint, and those that the riddler proposes."""
    puzzle, lexicon = panel.puzzle, load_lexicon(panel.puzzle.pack)
    proposed = [word for word in panel.reading.proposals() if not lexicon.kinds(word)]
    words = lexicon.candidates(puzzle.hint)
    words += [word for word in proposed if puzzle.hint.length in (None, length_of(word))]
    if len(words) <= 2 * COMMON_CHARACTERS:
        return words

    def promise(word: str) -> float:
        found = panel.glance(word, ("masked", "reread")).values()
        return sum(f.measures["mean"] for f in found) + COMMONNESS * log1p(
            puzzle.dictionary.count(word)
        )

    return nlargest(NARROWED, words, key=promise)


def sift(panel: Panel, words: Iterable[str], scale: Scale, least: int = 0) -> list[str]:
    count = max(least, panel.puzzle.pack.rules("riddle_solving")["shortlist"])
    return nlargest(count, sorted(set(words)), key=lambda w: sum(scale.votes(panel.glance(w))))
