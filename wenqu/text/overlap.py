"""What two folded texts have in common: pairs of characters, or stems where words are spaced."""

from itertools import pairwise

from wenqu.packs import Pack
from wenqu.text.phrases import gap
from wenqu.text.terms import stem, stems, stop_words, words


def units(folded: str, pack: Pack) -> list[str]:
    """The least pieces that mean anything: characters, or the stems of words."""
    return stems(folded, pack) if gap(pack) else list(folded)


def stemmed(folded: str, pack: Pack) -> str:
    """The text to look for a stem in."""
    return gap(pack).join(units(folded, pack))


def grams(folded: str, pack: Pack) -> list[str]:
    """The least pieces that say what a text is about."""
    if gap(pack):
        return [stem(word, pack) for word in words(folded, pack) if word not in stop_words(pack)]
    return [a + b for a, b in pairwise(folded)]


def in_common(one: str, other: str, pack: Pack) -> int:
    return len(set(grams(one, pack)).intersection(grams(other, pack)))


def share_in(part: str, whole: str, pack: Pack) -> float:
    """How much of `part` is in `whole`, from 0 to 1."""
    own, other = grams(part, pack), set(grams(whole, pack))
    return sum(gram in other for gram in own) / len(own) if own else float(part in whole)
