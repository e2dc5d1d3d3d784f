"""What a sentence must keep of a table's row: which row it is, and which column."""

import re
from dataclasses import dataclass
from itertools import pairwise

from wenqu.sentences.by_words.layout import Layout
from wenqu.sentences.by_words.tokens import Kind, Token, Tokens, content, keys, tokens_of
from wenqu.text.normalise import fold

KEPT = 0.6


@dataclass(frozen=True)
class Cell:
    header: Tokens
    value: Tokens


def is_kept(c: Layout) -> bool:
    caption, cells = _cut(c)
    own = [cell for cell in cells if {*cell.header, *cell.value} & {*c.answer}]
    # Under "Who may row", nothing here can tell whether the sentence lets the right one row.
    if any(keys(cell.header, Kind.MODAL) for cell in own):
        return False
    others = [cell for cell in cells if cell not in own]
    asked = content(tokens_of(fold(c.evidence.question, c.pack), c.pack))
    named = [cell for cell in others if cell is cells[0] or set() < content(cell.value) <= asked]
    headers = [_unitless(cell.header, c) for cell in own if cell is not cells[0] or not others]
    # A "cut in the daily limit" is not the daily limit.
    if any(c.share_kept(header) < 1 for header in headers):
        return False
    needed = [cell.value for cell in named] if others else [caption]
    # A header whose value goes unsaid makes the answer look like that column's.
    mine = content(caption).union(*(content([*cell.header, *cell.value]) for cell in own + named))
    unsaid = [cell for cell in others if cell not in named and c.share_kept(cell.value) < KEPT]
    stray = set().union(*(content(cell.header) for cell in unsaid)) - mine - content(c.title)
    return all(c.share_kept(part) >= KEPT for part in needed) and not stray & content(c.said)


def unit_of(number: Token, c: Layout) -> set[str]:
    """In brackets at the end of its column's header, or else of the caption."""
    caption, cells = _cut(c)
    labels = [label for cell in cells if number in cell.value for label in (cell.header, caption)]
    inside = ({t.key for t in label[len(_unitless(label, c)) :]} for label in labels)
    return next((own - {"(", ")"} for own in inside if own & c.units), set())


def _unitless(label: Tokens, c: Layout) -> Tokens:
    found = label and re.search(c.rules["bracketed"], c.text[: label[-1].end])
    return [token for token in label if not found or token.start < found.start()]


def _cut(c: Layout) -> tuple[Tokens, list[Cell]]:
    marks = {k: v.strip() for k, v in c.pack.rules("answering")["wording"]["row"].items()}
    *caption, row = _split(_split(c.passage, "\n")[0], marks["caption"])
    halves = [_split(cell, marks["value"]) for cell in _split(row, marks["cell"])]
    cells = [Cell(header, [t for own in values for t in own]) for header, *values in halves]
    return [token for own in caption for token in own], cells


def _split(tokens: Tokens, mark: str) -> list[Tokens]:
    cuts = [-1, *(n for n, token in enumerate(tokens) if token.key == mark), len(tokens)]
    return [tokens[a + 1 : b] for a, b in pairwise(cuts)]
