"""Gives each table the caption and notes printed around it, and unwraps layout tables."""

import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from wenqu.parsing.blocks import Block, Paragraph, Row, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.tables.captions import captioned
from wenqu.parsing.tables.grid import distinct, squeezed, texts
from wenqu.parsing.tables.marks import mark_of, marks_of

# How far to look for a second item of the same number.
LOOKAHEAD = 30
# The share of a form's cells that are blank, at least.
FORM_BLANKS = 0.3


def gather_tables(blocks: list[Block], rules: Conventions) -> list[Block]:
    waiting = deque(part for block in blocks for part in _unwrapped(block, rules))
    done: list[Block] = []
    previous: Table | None = None
    marks: set[str] = set()
    while waiting:
        block = waiting.popleft()
        if isinstance(block, Table):
            block = captioned(done, block, previous, rules)
            earlier = marks if block.is_continued else set()
            marks = earlier | marks_of(block.rows, block.caption, rules)
            notes = _take_notes(waiting, _last_item(done, rules), marks, rules)
            block = previous = replace(block, notes=(*block.notes, *notes))
        done.append(block)
    return done


def _unwrapped(block: Block, rules: Conventions) -> Iterator[Block]:
    if isinstance(block, Paragraph):
        yield block
        return
    table = _rows(block, [index for index, row in enumerate(block.rows) if texts(row)])
    # A caption or unit is often typed into a first row that spans the table.
    while len(table.rows) > 2 and _spans(table.rows[0]):
        yield Paragraph(table.rows[0][0].text, table.page)
        table = _rows(table, list(range(1, len(table.rows))))
        if _spans(table.rows[0]) and not rules.table_unit.match(table.rows[0][0].text):
            break
    if _is_layout(table, rules):
        yield from _as_text(table)
    else:
        yield _with_own_notes(table, rules)


def _rows(table: Table, kept: list[int]) -> Table:
    pages = tuple(table.pages[index] for index in kept) if table.pages else ()
    return replace(table, rows=tuple(table.rows[index] for index in kept), pages=pages)


def _spans(row: Row) -> bool:
    return len(row) > 1 and len({cell.text for cell in row}) == 1


def _is_layout(table: Table, rules: Conventions) -> bool:
    """Whether the grid only positions text: notes, a formula's legend, a form to fill in."""
    rows = table.rows
    if len(rows) < 2 or all(len(texts(row)) == 1 for row in rows):
        return True
    first = rows[0][0].text
    if rules.note.match(first) or rules.legend.match(first):
        return True
    columns = list(zip(*rows, strict=True))
    if any(all(rules.legend_dash.fullmatch(cell.text) for cell in column) for column in columns):
        return True
    return _is_form(table)


def _is_form(table: Table) -> bool:
    """Labels beside blanks, so that the first row is no header."""
    rows = table.rows
    if not any(texts(row[1:]) for row in rows[1:]):
        return True
    cells = {cell for row in rows for cell in row}
    is_sparse = sum(not cell.text for cell in cells) > len(cells) * FORM_BLANKS
    return table.knows_merges and is_sparse and not all(cell.text for cell in rows[0][1:])


def _as_text(table: Table) -> Iterator[Paragraph]:
    seen = set()
    for index, row in enumerate(table.rows):
        cells = [cell for cell in distinct(row) if cell not in seen]
        seen.update(cells)
        said = [cell.text for cell in cells if cell.text] if table.knows_merges else texts(cells)
        page = table.pages[index] if table.pages else None
        yield from (Paragraph(line, page) for line in " ".join(said).split("\n") if line)


def _with_own_notes(table: Table, rules: Conventions) -> Table:
    """Moves out the notes that are printed in the last rows."""
    start = len(table.rows)
    body = (row for row in table.rows if not _spans(row))
    marks = marks_of(body, "", rules) if _spans(table.rows[-1]) else set()
    for index in range(len(table.rows) - 1, 0, -1):
        if len(squeezed(table.rows[index])) > 1:
            break
        text = texts(table.rows[index])[0]
        if rules.note.match(text) or (_spans(table.rows[index]) and mark_of(text, rules) in marks):
            start = index
    notes = tuple(texts(row)[0] for row in table.rows[start:])
    return replace(_rows(table, list(range(start))), notes=notes)


def _item_number(block: Block, rules: Conventions) -> int:
    found = isinstance(block, Paragraph) and rules.item_number.match(block.text)
    return int(found["number"]) if found else 0


def _is_boundary(block: Block, rules: Conventions) -> bool:
    return isinstance(block, Paragraph) and (block.level > 0 or rules.is_numbered(block.text))


def _last_item(done: list[Block], rules: Conventions) -> int:
    for block in islice(reversed(done), LOOKAHEAD):
        if _is_boundary(block, rules):
            break
        if number := _item_number(block, rules):
            return number
    return 0


def _take_notes(
    waiting: deque[Block], clause_item: int, marks: set[str], rules: Conventions
) -> list[str]:
    """`marks` are those in the table, without which a star is only a bullet."""
    notes: list[str] = []
    expected = 0
    while waiting and isinstance(block := waiting[0], Paragraph):
        if rules.note.match(block.text):
            is_bare = rules.note.fullmatch(block.text)
            expected = 2 if rules.first_note.match(block.text) else 1 if is_bare else 0
        elif expected and _continues_notes(waiting, expected, clause_item, rules):
            expected += 1
        elif block.level or not (
            mark_of(block.text, rules) in marks or _runs_on(notes, block, rules)
        ):
            break
        notes.append(block.text)
        waiting.popleft()
    return notes


def _runs_on(notes: list[str], block: Paragraph, rules: Conventions) -> bool:
    """Whether it is the first line under a bare "Notes:", or the next bullet of a list there."""
    if not notes or _is_boundary(block, rules) or rules.caption.match(block.text):
        return False
    if rules.note.fullmatch(notes[-1]):
        return not _item_number(block, rules)
    bullet = block.text[:1]
    is_bullet = rules.item.match(block.text) and unicodedata.category(bullet) != "Ps"
    return bool(is_bullet) and not bullet.isalnum() and notes[-1].startswith(bullet)


def _continues_notes(
    waiting: deque[Block], expected: int, clause_item: int, rules: Conventions
) -> bool:
    """Notes and the clause's own items are numbered alike, and the clause may resume here."""
    if _item_number(waiting[0], rules) != expected or _is_boundary(waiting[0], rules):
        return False
    if expected <= 2:
        return True
    for block in islice(waiting, 1, LOOKAHEAD):
        if _is_boundary(block, rules):
            break
        if 0 < _item_number(block, rules) <= expected:
            return True
    return expected != clause_item + 1
