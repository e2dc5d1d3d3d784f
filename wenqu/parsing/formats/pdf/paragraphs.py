"""Joins lines into paragraphs, and a table's parts into one, across columns and pages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from wenqu.parsing.blocks import Block, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Column, Grid, Text
from wenqu.parsing.formats.pdf.headings import Headings
from wenqu.parsing.formats.wrapping import Joiner, runs_on

# In multiples of the font size.
RAGGED = 2.5
RAGGED_WORDS = 6
INDENT = 1.2
WIDEST_LEADING = 2.6
SIZE_TOLERANCE = 0.12
# A line in this many separate runs is a row of a table without rules.
TABULAR_RUNS = 3
# Paragraphs are set this much further apart than lines, at least, if they are set apart at all.
PARAGRAPH_SPACING = 1.2


@dataclass(frozen=True)
class _Line:
    box: Text
    column: Column


def flow(columns: list[Column], rules: Conventions) -> Iterator[Block]:
    headings = Headings(columns, rules)
    join = Joiner((i.text for c in columns for i in c.items if isinstance(i, Text)), rules)
    # Side bars are gathered last, so that the body runs on past them, then put back on their page.
    runs = _gathered(sorted(columns, key=lambda column: column.is_aside), rules)
    for run in sorted(runs, key=lambda r: r.pages[0] if isinstance(r, Table) else r[0].column.page):
        if isinstance(run, Table):
            yield run
        elif text := _without_stray_spaces(join([line.box.text for line in run]), rules):
            size, column = run[0].box.size, run[0].column
            level = 0 if column.is_aside else headings.level(text, size, column.page)
            figures = tuple(figure for line in run for figure in line.box.figures)
            yield Paragraph(text, column.page, level, size, figures=figures)


def _without_stray_spaces(text: str, rules: Conventions) -> str:
    if not rules.punctuated.search(text):
        return text
    label, space, rest = text.partition(" ") if rules.opens_block(text) else ("", "", text)
    return label + space + rules.stray_space.sub("", rest)


def _gathered(columns: list[Column], rules: Conventions) -> list[list[_Line] | Table]:
    done: list[list[_Line] | Table] = []
    leading = _leading(columns)
    for column in columns:
        for item in column.items:
            last = done[-1] if done else None
            if isinstance(item, Grid):
                if isinstance(last, Table) and _table_continues(last, item.table):
                    rows, pages = last.rows + item.table.rows, last.pages + item.table.pages
                    done[-1] = replace(last, rows=rows, pages=pages)
                else:
                    done.append(item.table)
            elif isinstance(last, list) and _continues(last, _Line(item, column), leading, rules):
                last.append(_Line(item, column))
            else:
                done.append([_Line(item, column)])
    return done


def _leading(columns: list[Column]) -> float:
    """From one line of a paragraph to the next, in multiples of the font size."""
    steps = sorted(
        (below.top - above.top) / above.size
        for column in columns
        for above, below in pairwise(column.items)
        if isinstance(above, Text) and isinstance(below, Text) and above.size == below.size > 0
        if above.width > (column.right - column.left) * 0.8
    )
    return max(1, steps[len(steps) // 4]) if steps else WIDEST_LEADING


def _table_continues(table: Table, part: Table) -> bool:
    return part.pages[0] == table.pages[-1] + 1 and len(part.rows[0]) == len(table.rows[0])


def _continues(paragraph: list[_Line], line: _Line, leading: float, rules: Conventions) -> bool:
    last = paragraph[-1]
    before, after, size = last.box, line.box, last.box.size
    if _are_apart(last, line) or rules.contents_entry.search(before.text):
        return False
    if rules.gap:
        return _wraps(paragraph, line, leading, rules)
    ragged = RAGGED if rules.unspaced.search(before.text[-2:] + after.text[:2]) else RAGGED_WORDS
    if before.right < last.column.right - size * ragged:
        return _is_broken(before, after, last.column, rules)
    if rules.closed.search(before.text):
        # Under a hanging indent, only an item's later lines are indented.
        is_hanging = rules.item.match(paragraph[0].box.text)
        return not (rules.opens_block(after.text) or (_is_indented(line) and not is_hanging))
    # A sentence is open and the line full: only a number set off by a space starts afresh.
    first_word = after.text.partition(" ")[0]
    is_label = rules.article.fullmatch(first_word) or rules.decimal.fullmatch(first_word)
    is_next_item = rules.item.match(after.text) and rules.item.match(paragraph[0].box.text)
    return not ((is_label and rules.is_numbered(after.text)) or is_next_item)


def _wraps(paragraph: list[_Line], line: _Line, leading: float, rules: Conventions) -> bool:
    """Where lines break between words, a line is full if the next word would not fit on it."""
    last = paragraph[-1]
    before, after, size = last.box, line.box, last.box.size
    is_below = last.column is line.column
    if is_below and after.top - before.top > size * leading * PARAGRAPH_SPACING:
        return False
    is_indented = _is_indented(line) and not rules.opens_block(paragraph[0].box.text)
    if rules.closed.search(before.text) and (is_indented or not is_below):
        return after.text[:1].islower() and not rules.opens_block(after.text)
    word = after.width * len(after.text.partition(" ")[0]) / max(1, len(after.text))
    is_full = before.right + word > last.column.right - size * RAGGED
    return not after.text or runs_on(before.text, after.text, is_full, rules)


def _are_apart(last: _Line, line: _Line) -> bool:
    before, after, size = last.box, line.box, last.box.size
    return (
        abs(after.size - size) > size * SIZE_TOLERANCE
        or max(before.runs, after.runs) >= TABULAR_RUNS
        or last.column.is_aside != line.column.is_aside
        or (last.column is line.column and after.top - before.top > size * WIDEST_LEADING)
    )


def _is_indented(line: _Line) -> bool:
    return line.box.left - line.column.left > line.box.size * INDENT


def _is_broken(before: Text, after: Text, column: Column, rules: Conventions) -> bool:
    """A line that stops short, in mid-sentence: the text is ragged or flows round a picture."""
    if rules.closed.search(before.text) or rules.opens_block(after.text):
        return False
    is_long = before.width > (column.right - column.left) * 0.6
    is_prose = rules.punctuated.search(before.text) and not rules.whole.search(before.text)
    return bool(rules.unfinished.search(before.text) or (is_long and is_prose))
