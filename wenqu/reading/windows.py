"""The scorer's input, built the same way for training and for serving."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from tokenizers import Tokenizer
from tokenizers.models import WordPiece

from wenqu.reading.letter_case import cased_like

MAX_TOKENS = 512
MAX_QUESTION_TOKENS = 128
MAX_CONTEXT_TOKENS = 40
OVERLAP = 96

# What the question asks for, in the order of the `kind` head's outputs.
KINDS = ("fact", "def", "list", "yes", "no")


class Task(IntEnum):
    """Each task has four token types: question or text, and whether the other side repeats it."""

    READ = 0
    MATCH = 1
    PROPOSE = 2
    RELATE = 3


TYPES_PER_TASK = 4


@dataclass(frozen=True)
class Window:
    """`[CLS] question [SEP] context [SEP] text [SEP]`; `offsets` place the text's tokens."""

    tokens: list[int]
    types: list[int]
    offsets: Sequence[tuple[int, int]]

    @property
    def text(self) -> slice:
        return slice(len(self.tokens) - 1 - len(self.offsets), len(self.tokens) - 1)


def windows(
    tokenizer: Tokenizer, task: Task, question: str, context: str, text: str, size: int = MAX_TOKENS
) -> list[Window]:
    """One window, or several that overlap if the text is long.

    The question is folded. So are the others, though they may keep their capitals (`as_read`).
    """
    first, *asked, separator = tokenizer.encode(cased_like(question, f"{context}\n{text}")).ids
    left = [first, *asked[:MAX_QUESTION_TOKENS], separator]
    above = tokenizer.encode(context, add_special_tokens=False).ids[:MAX_CONTEXT_TOKENS]
    body = tokenizer.encode(text, add_special_tokens=False)
    ids, offsets = body.ids, body.offsets
    room = size - len(left) - len(above) - 2
    overlap = min(OVERLAP, room // 2)
    # BERT cuts Chinese into characters, so only two in a row mean something.
    run = 2 if isinstance(tokenizer.model, WordPiece) else 1
    found = []
    for start in range(0, max(1, len(ids) - overlap), room - overlap):
        right = [*above, separator, *ids[start : start + room], separator]
        base = task * TYPES_PER_TASK
        types = _types(left, right, base, run) + _types(right, left, base + 1, run)
        found.append(Window(left + right, types, offsets[start : start + room]))
    return found


def _types(side: list[int], other: list[int], base: int, run: int) -> list[int]:
    """Marking the runs of tokens that both sides share saves the model from having to find them."""

    def runs(tokens: list[int]) -> Iterator[tuple[int, ...]]:
        return zip(*(tokens[start:] for start in range(run)), strict=False)

    shared = set(runs(other))
    types = [base] * len(side)
    for place, own in enumerate(runs(side)):
        if own in shared:
            types[place : place + run] = [base + 2] * run
    return types
