"""Which rows are the header, and what each column is called."""

from collections.abc import Sequence
from itertools import pairwise

from wenqu.parsing.blocks import Row
from wenqu.parsing.conventions import Conventions

DEEPEST = 5

Name = tuple[str, ...]


def header_depth(rows: Sequence[Row], rules: Conventions) -> int:
    depth = 1
    while depth < min(DEEPEST, len(rows) - 1) and _is_header(rows, depth, rules):
        depth += 1
    return depth


def column_names(header: Sequence[Row], rules: Conventions) -> list[Name]:
    """Each column's headers from the top down."""
    return [
        tuple(dict.fromkeys(unwrapped(cell.text, rules) for cell in column if cell.text))
        for column in zip(*header, strict=True)
    ]


def unwrapped(text: str, rules: Conventions) -> str:
    """Without the spaces left where a narrow cell wrapped or spread its words."""
    return rules.join(text.split())


def stub_width(row: Row) -> int:
    """How many columns the first cell covers."""
    return next((i for i, cell in enumerate(row) if cell.text != row[0].text), len(row))


def _is_header(rows: Sequence[Row], index: int, rules: Conventions) -> bool:
    top, above, row = rows[0], rows[index - 1], rows[index]
    if len({cell.text for cell in row}) == 1:
        return False
    if any(a is b and a.text for a, b in zip(top, row, strict=True)):
        return True
    if top[0].text == row[0].text != "":
        return True
    divided = [
        column
        for column, ((a, b), (c, d)) in enumerate(zip(pairwise(above), pairwise(row), strict=True))
        if a.text and b.text in (a.text, "") and c.text != d.text and d.text
    ]
    if divided and any(a.text == b.text != "" for a, b in zip(top, row, strict=True)):
        return True
    # Under a merged header, a row that leaves blank what the header already names.
    if divided and not row[0].text:
        return True
    if any(_names_column(rows, index, column + 1, rules) for column in divided):
        return True
    return _names_quantities(rows, index, bool(divided), rules)


def _names_column(rows: Sequence[Row], index: int, column: int, rules: Conventions) -> bool:
    """A full row of words, one of which has a merged header above and only numbers below."""
    is_merged = rows[index - 1][column] is rows[index - 1][column - 1]
    is_words = all(cell.text and not any(map(str.isdigit, cell.text)) for cell in rows[index])
    below = (row[column].text for row in rows[index + 1 :])
    return is_merged and is_words and all(map(rules.quantity.match, below))


def _names_quantities(rows: Sequence[Row], index: int, divides: bool, rules: Conventions) -> bool:
    """A row of words under a merged header, with only numbers in the rows below."""
    stub = stub_width(rows[0])
    if stub_width(rows[index]) != stub or not (divides or stub > 1):
        return False
    words = [cell.text for cell in rows[index][stub:]]
    below = [cell.text for row in rows[index + 1 :] for cell in row[stub:]]
    return (
        len(words) > 1
        and all(word.strip("-—") and not any(map(str.isdigit, word)) for word in words)
        and all(rules.quantity.match(text) for text in below)
    )
