"""The writer's input, built the same way for training and for serving."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from tokenizers import Tokenizer

MAX_TEXT_TOKENS = 224
MAX_CONTEXT_TOKENS = 40
MAX_TARGET_TOKENS = 56

# Token types. Even ones belong to the source, and odd ones, the styles, to what is written.
PLAIN, MARKED = 0, 2


class Style(IntEnum):
    FORMAL = 1
    CHAT = 3
    NEXT_SENTENCE = 5
    TEMPLATE = 7
    PARAPHRASE = 9
    FROM_FORM = 11
    ANSWER = 13
    VERDICT = 15


TYPES = max(Style) + 1


@dataclass(frozen=True)
class Prompt:
    context: str
    text: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Source:
    """`[CLS] context [SEP] text [SEP]`. `offsets` place each token in the context plus the text."""

    tokens: list[int]
    types: list[int]
    offsets: list[tuple[int, int]]


def source(tokenizer: Tokenizer, context: str, text: str, answer: tuple[int, int]) -> Source:
    """Both strings are folded."""
    first, separator = tokenizer.encode("").ids
    above = tokenizer.encode(context, add_special_tokens=False)
    body = tokenizer.encode(text, add_special_tokens=False)
    types = [MARKED if a < answer[1] and b > answer[0] else PLAIN for a, b in body.offsets]
    kept, top = window(body.offsets, answer), slice(MAX_CONTEXT_TOKENS)
    shifted = [(a + len(context), b + len(context)) for a, b in body.offsets[kept]]
    return Source(
        [first, *above.ids[top], separator, *body.ids[kept], separator],
        [PLAIN] * (len(above.ids[top]) + 2) + types[kept] + [PLAIN],
        [(0, 0), *above.offsets[top], (0, 0), *shifted, (0, 0)],
    )


def window(offsets: Sequence[tuple[int, int]], answer: tuple[int, int]) -> slice:
    """The tokens of a long text that are kept: the answer and, mostly, what precedes it."""
    start = next((n for n, (a, b) in enumerate(offsets) if a < answer[1] and b > answer[0]), 0)
    start = max(0, min(start - 2 * MAX_TEXT_TOKENS // 3, len(offsets) - MAX_TEXT_TOKENS))
    return slice(start, start + MAX_TEXT_TOKENS)
