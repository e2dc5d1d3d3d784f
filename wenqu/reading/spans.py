"""From where the model thinks an answer starts and ends, to one span."""

import re

import numpy as np

from wenqu.packs import Pack
from wenqu.reading.odds import softmax
from wenqu.text.normalise import original_span
from wenqu.text.phrases import whole_words
from wenqu.text.sentences import trim

# How many tokens from the best span another may lie and still join it.
NEAR = 10
# In log-probability for each token: of two likely ends, the nearer is more often right.
LENGTH_COST = 0.015
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def best_span(edges: np.ndarray, statements: np.ndarray, inside: float) -> tuple[int, int, float]:
    """The first and last token, both of one statement, and the chance that the answer is there."""
    spans = np.triu(np.outer(*softmax(edges.astype(np.float64))))
    places = np.arange(len(statements))
    allowed = (statements[:, None] == statements) * np.exp(LENGTH_COST * (places[:, None] - places))
    first, last = map(int, np.unravel_index((spans * allowed).argmax(), spans.shape))
    # Spans that overlap the best one differ from it only in how much they say.
    certainty = float(spans[: last + 1, first:].sum())
    near = (statements == statements[first]) & (places >= first - NEAR) & (places <= last + NEAR)
    close = (spans * np.outer(near, near))[: last + 1, first:]
    # A few words too many do less harm than a condition or a unit left out.
    least = inside * close.sum()
    begun = np.flatnonzero(close.sum(1).cumsum() >= least)
    unended = np.flatnonzero(close.sum(0)[::-1].cumsum()[::-1] >= least)
    return min(first, int(begun[0])), max(last, first + int(unended[-1])), certainty


def without_frills(folded: str, span: tuple[int, int], pack: Pack) -> tuple[int, int]:
    """Less an article, say, or a bracket that it opens and does not close."""
    rules, (start, end) = pack.rules("reading")["span"], span
    before, after = (
        re.search(p, folded[start:end]) for p in (f"^{rules['before']}", rules["after"])
    )
    bare = start + (before.end() if before else 0), start + after.start() if after else end
    return bare if bare[0] < bare[1] else span


def whole_span(text: str, folded: tuple[int, int], pack: Pack) -> tuple[int, int]:
    """From a span of the folded text to one of `text` that cuts no word or number."""
    start, end = folded
    if start >= end:
        return 0, 0
    return whole_numbers(
        text, whole_words(text, trim(text, original_span(text, folded, pack)), pack)
    )


def whole_numbers(text: str, span: tuple[int, int]) -> tuple[int, int]:
    start, end = span
    for number in NUMBER.finditer(text):
        if number.start() < end and number.end() > start:
            start, end = min(start, number.start()), max(end, number.end())
    return start, end
