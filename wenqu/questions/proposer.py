"""What in a passage is worth asking about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wenqu.answering.clauses import is_commentary
from wenqu.answering.library import Source, Span
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.reading.letter_case import as_read
from wenqu.reading.odds import softmax
from wenqu.reading.spans import whole_numbers
from wenqu.reading.windows import Task, Window, windows
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import Model, load_model
from wenqu.text.normalise import fold, original_span
from wenqu.text.phrases import scaled, whole_words

STARTS = 10
LEAST_CHANCE = 0.05
# A passage earns two proposals, and another for each so many characters.
CHARACTERS_EACH, MOST = 60, 4


@dataclass(frozen=True)
class Proposal:
    source: Source
    span: Span
    chance: float


def propose(source: Source, pack: Pack) -> list[Proposal]:
    """Likeliest first, and none overlapping another."""
    text, model = source.passage.text, load_model(model_spec(pack, "scorer"))
    boilerplate = pack.rules("writing")["boilerplate"]
    if re.search(boilerplate, fold(text, pack)) or is_commentary(source, pack):
        return []
    above, shown = as_read(source.context, pack), as_read(text, pack)
    cut = windows(model.tokenizer, Task.PROPOSE, "", above, shown)
    spans = [span for window in cut if window.offsets for span in _spans(model, window)]
    kept: list[Proposal] = []
    for chance, span in sorted(spans, reverse=True):
        found = whole_words(text, original_span(text, span, pack), pack)
        start, end = whole_numbers(text, found)
        start = max(start, _after_number(source.passage))
        if start < end and all(end <= other.span[0] or start >= other.span[1] for other in kept):
            kept.append(Proposal(source, (start, end), chance))
    return kept[: min(MOST, 2 + len(text) // scaled(CHARACTERS_EACH, pack))]


def _after_number(passage: Passage) -> int:
    """A clause's own number is no part of any answer."""
    number = re.match(rf"{re.escape(passage.clause)}\.?\s+", passage.text)
    return number.end() if number else 0


def _spans(model: Model, window: Window) -> Iterator[tuple[float, Span]]:
    states = model.states(window.tokens, window.types)
    if model.head("score", states[0])[Task.PROPOSE] < 0:
        return
    begins, ends = model.head("span", states[window.text]).T
    asks, offers = np.split(model.head("pairing", states[window.text]), 2, axis=1)
    chances = softmax(begins)
    for first in np.argsort(-chances)[:STARTS]:
        if chances[first] >= LEAST_CHANCE:
            last = first + (ends + (offers * asks[first]).mean(axis=1))[first:].argmax()
            yield float(chances[first]), (window.offsets[first][0], window.offsets[last][1])
