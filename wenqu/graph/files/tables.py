"""Tables read as triples."""

import re
from collections import Counter
from collections.abc import Sequence

from wenqu.graph.files.batch import Batch
from wenqu.packs import Pack
from wenqu.sheets.headers import (
    NO_HEADERS,
    SEARCHED_ROWS,
    Ambiguous,
    Headers,
    Layouts,
    below,
    chosen_headers,
    find_headers,
    header_word,
)
from wenqu.sheets.table import Row, Table
from wenqu.text.phrases import scaled

ROLES = ("subject", "relation", "object")
LONGEST_BARE_RELATION = 12
# With no headers, this share of the rows must look like triples.
BARE_SHARE = 0.8


def read_triple_tables(
    tables: Sequence[Table], language: str, layouts: Layouts | None = None
) -> Batch | None:
    """None if no table has a subject, a relation and an object in each row. Raises `Ambiguous`."""
    batch = Batch(Pack(language))
    found = [
        (t, chosen_headers(t, layouts or {}) or _named(t, batch.pack) or _bare(t, batch.pack))
        for t in tables
        if t.rows
    ]
    if not any(headers for _, headers in found):
        return None
    for table, headers in found:
        if headers and headers.columns.keys() >= set(ROLES):
            _read_triples(table, headers, batch)
        else:
            _read_entities(table, headers or _entities(table, batch.pack, guess=False), batch)
    return batch


def read_entity_tables(tables: Sequence[Table], language: str, guess: bool = False) -> Batch | None:
    """One row an entity, one column a relation. Raises `Ambiguous`.

    With `guess`, a table with no column headed as a name is read too, by its first column.
    """
    batch = Batch(Pack(language))
    for table in tables:
        if table.rows:
            _read_entities(table, _entities(table, batch.pack, guess), batch)
    return batch if batch.triples else None


def _named(table: Table, pack: Pack) -> Headers | None:
    headers = find_headers(table, pack.rules("graph_files")["headers"], ["relation"], pack)
    if headers is None:
        return None
    named = headers.columns
    # 来源 and 对象 count only where no plainer word does, and 实体 can be either end.
    subjects, objects = named.get("subject", []), named.get("object", [])
    either = sorted(named.get("either", []), key=headers.row.cell)
    subjects = subjects or either[:1] or named.get("loose_subject", [])
    objects = objects or [n for n in either if n not in subjects] or named.get("loose_object", [])
    if not subjects and len(objects) == 2:
        subjects, objects = objects[:1], objects[1:]
    if not subjects or not objects:
        ends = named.get("subject") or named.get("object")
        if ends and len(_said_columns(headers.row, pack)) <= len(ROLES):
            raise Ambiguous("which_end", table.place(headers.row), named["relation"])
        return None
    columns = dict(zip(ROLES, (subjects, named["relation"], objects), strict=True))
    if twice := next((each for each in columns.values() if len(each) > 1), None):
        raise Ambiguous("twice", table.place(headers.row), twice)
    return Headers(headers.row, columns, headers.body)


def _bare(table: Table, pack: Pack) -> Headers | None:
    """With no headers, three columns are triples only if subjects and relations both recur."""
    wide = [row for row in table.rows if sum(map(bool, row.cells)) > 1]
    rows = [row for row in wide if all(map(row.cell, range(3))) and not any(row.cells[3:])]
    rows = [row for row in rows if len(row.cell(1)) <= scaled(LONGEST_BARE_RELATION, pack)]
    if not rows or rows[0] != wide[0] or len(rows) < BARE_SHARE * len(wide) or table.merges:
        return None
    uses = [Counter(row.cell(column) for row in rows) for column in (0, 1)]
    if any(len(each) == len(rows) for each in uses) or _name_column(rows[0], pack) is not None:
        return None
    # Headers would not recur, and a relation is a word.
    recurs = uses[0][rows[0].cell(0)] > 1 or uses[1][rows[0].cell(1)] > 1
    if not recurs or not any(re.match(r"[^\W\d]", relation) for relation in uses[1]):
        return None
    columns = {role: [n] for n, role in enumerate(ROLES)}
    return Headers(Row(NO_HEADERS, ROLES), columns, table.rows[table.rows.index(rows[0]) :])


def _read_triples(table: Table, headers: Headers, batch: Batch) -> None:
    columns = {headers.columns[role][0] for role in ROLES}
    for row in headers.body:
        texts = [headers.cell(row, role) for role in ROLES]
        is_only_numbered = not any(texts) and "".join(row.cells).isdecimal()
        if _is_sound(table, row, headers, columns, batch) and not is_only_numbered:
            batch.add(table.place(row), *texts)


def _entities(table: Table, pack: Pack, guess: bool) -> Headers | None:
    if (head := _entity_headers(table, pack, guess)) is None:
        return None
    columns, name = _said_columns(head, pack), _name_column(head, pack)
    if name is None and len(columns) == len(ROLES):
        raise Ambiguous("three_columns", table.place(head), columns)
    named = {"entity": [columns[0] if name is None else name]}
    return Headers(head, named, below(table, table.rows.index(head)))


def _read_entities(table: Table, headers: Headers | None, batch: Batch) -> None:
    if headers is None or "entity" not in headers.columns:
        batch.refuse(table.place(table.rows[0]), "no_headers")
        return
    rules = batch.pack.rules("graph_files")["entity_table"]
    name, columns = headers.columns["entity"][0], _said_columns(headers.row, batch.pack)
    for row in headers.body:
        if any(re.match(rules["total"], cell, re.IGNORECASE) for cell in row.cells[: name + 1]):
            continue
        if not _is_sound(table, row, headers, {name, *columns}, batch):
            continue
        for column in columns:
            value = row.cell(column)
            if column != name and value and not re.match(rules["blank"], value, re.IGNORECASE):
                batch.add(table.place(row), row.cell(name), headers.row.cell(column), value)


def _said_columns(head: Row, pack: Pack) -> list[int]:
    """Those that say something of an entity, as a serial number does not."""
    ignored = pack.rules("graph_files")["entity_table"]["ignored"]
    return [n for n, c in enumerate(head.cells) if not re.search(ignored, header_word(c, pack))]


def _entity_headers(table: Table, pack: Pack, guess: bool) -> Row | None:
    """A title above the headers fills one cell, and the headers nearly all."""
    top = table.rows[:SEARCHED_ROWS]
    filled = {row: sum(map(bool, row.cells)) for row in top}
    wide = [row for row in top if filled[row] > max(1, max(filled.values()) / 2)]
    if not wide or not _said_columns(wide[0], pack):
        return None
    named = (row for row in wide if _name_column(row, pack) is not None)
    return next(named, wide[0] if guess else None)


def _name_column(head: Row, pack: Pack) -> int | None:
    pattern = pack.rules("graph_files")["entity_table"]["name"]
    named = (n for n, cell in enumerate(head.cells) if re.search(pattern, header_word(cell, pack)))
    return next(named, None)


def _is_sound(table: Table, row: Row, headers: Headers, columns: set[int], batch: Batch) -> bool:
    if row.uncalculated & columns:
        batch.refuse(table.place(row), "formula")
    elif table.is_delimited and headers.is_overrun(row):
        batch.refuse(table.place(row), "ragged")
    else:
        return True
    return False
