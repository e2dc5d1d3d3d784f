"""Tables read as triples."""

import re
from collections.abc import Sequence

from wenqu.graph.files.batch import Batch
from wenqu.packs import Pack
from wenqu.sheets.headers import SEARCHED_ROWS, Headers, find_headers, header_word
from wenqu.sheets.table import Row, Table

ROLES = ("subject", "relation", "object")
LONGEST_BARE_RELATION = 12


def read_triple_tables(tables: Sequence[Table], language: str) -> Batch | None:
    """None if no table has a subject, a relation and an object in each row."""
    batch = Batch(Pack(language))
    found = [(table, _triple_headers(table, batch.pack)) for table in tables if table.rows]
    if not any(headers for _, headers in found):
        return None
    for table, headers in found:
        if headers is None:
            _read_entities(table, batch, guess=False)
            continue
        columns = {headers.columns[role][0] for role in ROLES}
        for row in headers.body:
            if _is_sound(table, row, headers.row, columns, batch):
                batch.add(table.place(row), *(headers.cell(row, role) for role in ROLES))
    return batch


def read_entity_tables(tables: Sequence[Table], language: str, guess: bool = False) -> Batch | None:
    """One row an entity, one column a relation.

    With `guess`, a table with no column headed as a name is read too, by its first column.
    """
    batch = Batch(Pack(language))
    for table in tables:
        if table.rows:
            _read_entities(table, batch, guess)
    return batch if batch.triples else None


def _triple_headers(table: Table, pack: Pack) -> Headers | None:
    words = pack.rules("graph_files")["headers"]
    if headers := find_headers(table, words, ROLES[1:], pack):
        # 实体1, 关系, 实体2 names both ends alike.
        ends = [*headers.columns.get("subject", []), *headers.columns["object"]]
        if len(ends) > 1:
            columns = {**headers.columns, "subject": ends[:1], "object": ends[-1:]}
            return Headers(headers.row, columns, headers.body)
    # With no headers, three columns are triples only if subjects and relations both recur.
    rows = table.rows
    if any(len(row.cells) != 3 or len(row.cell(1)) > LONGEST_BARE_RELATION for row in rows):
        return None
    recur = all(len({row.cell(column) for row in rows}) < len(rows) for column in (0, 1))
    if not recur or _name_column(rows[0], pack) is not None:
        return None
    if sum(row.cell(1) == rows[0].cell(1) for row in rows) < 2:
        return None
    return Headers(Row(0, ROLES), {role: [n] for n, role in enumerate(ROLES)}, rows)


def _read_entities(table: Table, batch: Batch, guess: bool) -> None:
    rules = batch.pack.rules("graph_files")["entity_table"]
    head = _entity_headers(table, batch.pack, guess)
    if head is None:
        batch.refuse(table.place(table.rows[0]), "no_headers")
        return
    words = [header_word(cell, batch.pack) for cell in head.cells]
    columns = [n for n, word in enumerate(words) if not re.search(rules["ignored"], word)]
    name = _name_column(head, batch.pack)
    name = columns[0] if name is None else name
    for row in table.rows[table.rows.index(head) + 1 :]:
        is_total = any(
            re.match(rules["total"], cell, re.IGNORECASE) for cell in row.cells[: name + 1]
        )
        if (
            row.cells == head.cells
            or is_total
            or not _is_sound(table, row, head, set(columns), batch)
        ):
            continue
        for column in columns:
            value = row.cell(column)
            if column != name and value and not re.match(rules["blank"], value, re.IGNORECASE):
                batch.add(table.place(row), row.cell(name), head.cell(column), value)


def _entity_headers(table: Table, pack: Pack, guess: bool) -> Row | None:
    """A title above the headers fills one cell, and the headers nearly all."""
    ignored = pack.rules("graph_files")["entity_table"]["ignored"]
    top = table.rows[:SEARCHED_ROWS]
    filled = {row: sum(map(bool, row.cells)) for row in top}
    wide = [row for row in top if filled[row] > max(1, max(filled.values()) / 2)]
    if not wide or all(re.search(ignored, header_word(cell, pack)) for cell in wide[0].cells):
        return None
    named = (row for row in wide if _name_column(row, pack) is not None)
    return next(named, wide[0] if guess else None)


def _name_column(head: Row, pack: Pack) -> int | None:
    pattern = pack.rules("graph_files")["entity_table"]["name"]
    named = (n for n, cell in enumerate(head.cells) if re.search(pattern, header_word(cell, pack)))
    return next(named, None)


def _is_sound(table: Table, row: Row, head: Row, columns: set[int], batch: Batch) -> bool:
    if row.uncalculated & columns:
        batch.refuse(table.place(row), "formula")
    elif table.is_delimited and any(row.cells[len(head.cells) :]):
        batch.refuse(table.place(row), "ragged")
    else:
        return True
    return False
