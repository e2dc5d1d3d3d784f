"""The terms that search matches. Every engine is given these, so they all rank alike."""

import re
from functools import cache

import rjieba

from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers

# A number, a Latin word, or a run of any other letters.
RUN = re.compile(r"(\d+(?:\.\d+)*|[a-z]+)|([^\W\d_a-z]+)")


def terms(text: str, pack: Pack) -> list[str]:
    """Words, and the character pairs that catch what the segmenter cuts differently."""
    stop = stop_words(pack)
    found: list[str] = []
    for whole, run in RUN.findall(fold_numbers(fold(text, pack), pack)):
        if whole:
            found.append(whole)
        else:
            found += [word for word in rjieba.cut(run) if word not in stop]
            pairs = (run[i : i + 2] for i in range(len(run) - 1))
            found += [f"_{pair}" for pair in pairs if pair not in stop]
    return found


def segments(folded: str) -> list[str]:
    """Words and whatever lies between them: together, the whole text."""
    return list(rjieba.cut(folded))


def words(folded: str) -> list[str]:
    return [word for word in segments(folded) if re.search(r"\w", word)]


@cache
def stop_words(pack: Pack) -> frozenset[str]:
    return frozenset(pack.rules("text")["stop_words"].split())
