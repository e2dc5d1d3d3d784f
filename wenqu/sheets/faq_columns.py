"""Which columns hold the questions and the answers: by their headers, or else by their cells."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wenqu.packs import Pack
from wenqu.sheets.headers import (
    NO_HEADERS,
    SEARCHED_ROWS,
    Ambiguous,
    Headers,
    below,
    find_headers,
    header_word,
    named_columns,
)
from wenqu.sheets.table import Row, Table
from wenqu.text.phrases import scaled

ENGLISH = ("english_question", "english_answer")
SAMPLE_ROWS = 200
LONGEST_QUESTION = 300
# Short, with no figures and no marks of a sentence.
LIKE_HEADER, LONGEST_HEADER = re.compile(r"[^\d。，,？?！!]*(?<![a-z]{3}\.)"), 16


def faq_rules(pack: Pack) -> Any:
    return pack.rules("sheets")["faq"]


def by_headers(table: Table, pack: Pack) -> Headers | None:
    """Raises `Ambiguous` if two columns have answers."""
    headers = find_headers(table, faq_rules(pack)["headers"], ("question", "answer"), pack)
    triples = find_headers(
        table, pack.rules("graph_files")["headers"], ("relation", "object"), pack
    )
    # Under the headers of triples, 问 and 答 are just cells.
    if headers is None or (triples and triples.row.number < headers.row.number):
        return None
    columns = dict(headers.columns)
    used = [n for n in columns["answer"] if any(row.cell(n) for row in headers.body)]
    if len(used) > 1:
        raise Ambiguous("twice", table.place(headers.row), used)
    columns["answer"] = used or columns["answer"]
    if not columns.keys() >= set(ENGLISH):
        # Alone, either is one more column to pass over.
        columns = {role: own for role, own in columns.items() if role not in ENGLISH}
    # Before the answer, "index" numbers the rows. After it, it is FastGPT's word for a wording.
    indexes = [n for n in columns.pop("index", []) if n > columns["answer"][0]]
    return replace(headers, columns=columns | ({"index": indexes} if indexes else {}))


def by_cells(table: Table, pack: Pack) -> Headers | None:
    """A column that plainly holds questions, and just one other that could answer them."""
    rows = [row for row in table.rows[:SAMPLE_ROWS] if sum(map(bool, row.cells)) > 1]
    used = _used_columns(rows)
    asking = [n for n in used if sum(asks(row.cell(n), pack) for row in rows) >= len(rows) / 2]
    head = _header_row(table, asking, pack) if asking else (rows or table.rows)[0]
    named = _named(head, pack)
    others = [n for n in used if n not in asking[:1] and n not in named.get("aside", [])]
    place = table.place(head or table.rows[0])
    if not asking:
        if "answer" in named and len(others) > 1:
            raise Ambiguous("which_question", place, named["answer"])
        if "question" in named and len(others) <= 2:
            raise Ambiguous("which_answer", place, named["question"])
        return None
    answers = named.get("answer", others)
    is_unanswered = "question" in named and not answers
    if is_unanswered or len(answers) > 1 or (len(asking) > 1 and "answer" not in named):
        raise Ambiguous("which_answer", place, asking[:1])
    if not answers or answers == asking[:1]:
        return None
    columns = {"question": asking[:1], "answer": answers}
    if head:
        return Headers(head, columns, below(table, table.rows.index(head)))
    first = next(at for at, r in enumerate(table.rows) if r in rows or asks(r.cells[0], pack))
    return Headers(Row(NO_HEADERS, ("",) * (used[-1] + 1)), columns, table.rows[first:])


def asks(cell: str, pack: Pack) -> bool:
    labels = faq_rules(pack)["labels"]
    if len(cell) > LONGEST_QUESTION or re.match(labels["answer"], cell):
        return False
    return bool(re.match(labels["question"], cell) or re.search(labels["asking"], cell))


def _used_columns(rows: Sequence[Row]) -> list[int]:
    """Filled in at least half the rows, and not just numbering them."""
    used: list[int] = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(column) for row in rows if row.cell(column)]
        numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 7]
        counts = len(numbers) > len(cells) / 2 and numbers == sorted(set(numbers))
        if len(cells) >= len(rows) / 2 and not (counts and (used == [] or numbers[0] == 1)):
            used.append(column)
    return used


def _header_row(table: Table, asking: list[int], pack: Pack) -> Row | None:
    """The first row that looks like headers, if it comes before the first question."""
    head = None
    for row in table.rows[:SEARCHED_ROWS]:
        if asks(row.cell(asking[0]), pack):
            break
        is_wide = row.cell(asking[0]) and sum(map(bool, row.cells)) > 1
        is_short = max(map(len, row.cells), default=0) <= scaled(LONGEST_HEADER, pack)
        if is_wide and is_short and not head and all(map(LIKE_HEADER.fullmatch, row.cells)):
            head = row
    return head


def _named(head: Row | None, pack: Pack) -> dict[str, list[int]]:
    """A letter is a header only beside its partner: alone, A is as likely a grade."""
    if head is None:
        return {}
    words = tuple(cell if header_word(cell, pack) not in ("q", "a") else "" for cell in head.cells)
    named = named_columns(replace(head, cells=words), faq_rules(pack)["headers"], pack)
    texts = ("question", "answer", *ENGLISH)
    aside = [n for role, all_ in named.items() if role not in texts for n in all_]
    return named | {"aside": aside}
