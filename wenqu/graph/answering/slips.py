"""Tells a mistyped name from the name of something else."""

import re

from wenqu.graph.answering.typed import Typed
from wenqu.graph.asking.tagging import tags
from wenqu.graph.names import LONGEST_WITH_BLANK
from wenqu.text.phrases import Span

# A shorter name with one character changed is, as a rule, another person.
SHORTEST_WITH_ANY_SLIP = 4
PLACE_NAME = "ns"
# In letters. Ireland is no slip for Iceland, nor Hall B for Hall A.
SHORTEST_MISSPELT, SHORTEST_MISSPELT_WORD = 8, 5


def slip_of(name: str, key: str, found: Span, typed: Typed) -> Span | None:
    """Where `name` stands with one slip, given that its `key` was found at a stretch."""
    lengths = [len(name)] + [len(name) - 1, len(name) + 1] * (len(name) > LONGEST_WITH_BLANK)
    for length in lengths:
        start = found[1] - length if key.startswith("<") else found[0]
        span = start, start + length
        if start >= 0 and span[1] <= len(typed.letters) and _is_slip(name, span, typed):
            return span
    return None


def is_misspelt(name: str, span: Span, typed: Typed) -> bool:
    """Whether a stretch is `name` with one slip inside a word: Daniela is not Daniel."""
    head, meant, given = _difference(name, typed.letters[span[0] : span[1]])
    is_one = max(len(meant), len(given)) == 1 or (len(meant) == 2 and meant == given[::-1])
    at = span[0] + head
    if len(name) < SHORTEST_MISSPELT or not is_one or not span[0] < at < span[1]:
        return False
    (start, end), (place, _) = typed.word_at(at), typed.folded_span((at, at + 1))
    is_inside = start < place and (place < end - 1 or not given)
    return is_inside and end - start >= SHORTEST_MISSPELT_WORD and (meant + given).isalpha()


def _difference(name: str, text: str) -> tuple[int, str, str]:
    """Where they part, and what each has until they agree again."""
    head = _shared_start(name, text)
    tail = _shared_start(name[head:][::-1], text[head:][::-1])
    return head, name[head : len(name) - tail], text[head : len(text) - tail]


def _is_slip(name: str, span: Span, typed: Typed) -> bool:
    head, meant, given = _difference(name, typed.letters[span[0] : span[1]])
    tail = len(name) - head - len(meant)
    never = typed.pack.rules("graph_answering")["names"]["never_slips"]
    if len(meant) == 2 and meant == given[::-1]:
        return not re.search(never, meant)
    if max(len(meant), len(given)) != 1 or re.search(r"\d", meant + given):
        return False
    if not given:
        return bool(head and tail) and not re.search(never, meant)
    start, end = typed.word_at(span[0] + head)
    if meant and _sound_alike(meant, given):
        # 山西大学 is no slip for 陕西大学.
        word = typed.folded[start:end]
        return len(word) < 3 and (len(word) < 2 or tags(word, typed.pack)[0] != PLACE_NAME)
    is_stray = end - start == 1 or given.isascii()
    is_inside = bool(head and tail) and len(name) >= SHORTEST_WITH_ANY_SLIP
    return is_stray and is_inside and not re.search(never, given)


def _shared_start(one: str, other: str) -> int:
    return [*(a == b for a, b in zip(one, other, strict=False)), False].index(False)


def _sound_alike(one: str, other: str) -> bool:
    from pypinyin import lazy_pinyin  # its tables are large, and most questions never need them

    return lazy_pinyin(one) == lazy_pinyin(other)
