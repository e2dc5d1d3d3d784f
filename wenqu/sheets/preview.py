"""The top of each worksheet with a guess at its columns, for an editor to correct."""

from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.packs import Pack
from wenqu.sheets.faq_columns import ENGLISH, asks, faq_rules
from wenqu.sheets.headers import NO_HEADERS, SEARCHED_ROWS, named_columns
from wenqu.sheets.table import Row, Table

# What an editor can say that a column holds.
FAQ_ROLES = ("question", "answer", "similar", "status", *ENGLISH)
TRIPLE_ROLES = ("subject", "relation", "object")
ENTITY = "entity"
ROLES = (*FAQ_ROLES, *TRIPLE_ROLES, ENTITY)

TABLES = 12
COLUMNS = 52
ROWS_BELOW = 6
CELL_CHARACTERS = 80


@dataclass(frozen=True)
class Preview:
    name: str
    # Each row's number and cells, and for each column its role or nothing.
    rows: list[tuple[int, list[str]]]
    roles: list[str]
    header_row: int


def previews(tables: Sequence[Table], language: str) -> list[Preview]:
    return [_preview(table, Pack(language)) for table in tables[:TABLES] if table.rows]


def excerpt(text: str) -> str:
    """Short, and with nothing that a page or a database cannot hold."""
    start = "".join(c if c.isprintable() else " " for c in text[:CELL_CHARACTERS])
    return start + "…" * (len(text) > CELL_CHARACTERS)


def _preview(table: Table, pack: Pack) -> Preview:
    top = table.rows[:SEARCHED_ROWS]
    head = max(top, key=lambda row: (len(_roles(row, pack)), sum(map(bool, row.cells)) > 1))
    shown = table.rows[: top.index(head) + ROWS_BELOW + 1]
    width = min(COLUMNS, max(len(row.cells) for row in shown))
    roles = _roles(head, pack)
    asking = [n for n in range(width) if sum(asks(r.cell(n), pack) for r in shown) > len(shown) / 2]
    if asking and "question" not in roles.values():
        roles[asking[0]] = "question"
    is_data = any(asks(cell, pack) for cell in head.cells)
    return Preview(
        table.name,
        [(row.number, [excerpt(row.cell(n)) for n in range(width)]) for row in shown],
        [roles.get(n, "") for n in range(width)],
        NO_HEADERS if is_data else head.number,
    )


def _roles(row: Row, pack: Pack) -> dict[int, str]:
    faq = named_columns(row, faq_rules(pack)["headers"], pack)
    is_faq = "question" in faq or "answer" in faq
    named = faq if is_faq else named_columns(row, pack.rules("graph_files")["headers"], pack)
    return {
        column: role
        for role, columns in named.items()
        if role in ROLES
        for column in (columns if role == "similar" else columns[:1])
    }
