"""Bytes become tables. Nothing here knows what a column means."""

import json

from wenqu.parsing import limits
from wenqu.parsing.conventions import conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats import read_blocks
from wenqu.parsing.formats.lines import decode
from wenqu.parsing.formats.signatures import Container, check_container
from wenqu.sheets.delimited import read_delimited
from wenqu.sheets.dialogue import from_blocks, from_lines
from wenqu.sheets.table import BadSheet, Row, Table

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")


def read_tables(data: bytes, suffix: str, language: str) -> list[Table]:
    """Raises `UnreadableFile` or `BadSheet`. A file that is also a document may give no table."""
    if not data:
        raise UnreadableFile("empty", "The file is empty.")
    if suffix == ".docx":
        return from_blocks(read_blocks(data, suffix, conventions(language)), language)
    if suffix == ".xlsx":
        from wenqu.sheets.workbook import read_workbook

        check_container(data, suffix, Container.ZIP)
        return read_workbook(data)
    if suffix not in (*SUFFIXES, ".txt"):
        return []
    if len(data) > limits.TEXT_BYTES:
        raise UnreadableFile("too_large", "The file is too large. Split it into parts.")
    check_container(data, suffix, Container.TEXT)
    text = decode(data, conventions(language))
    if suffix == ".txt":
        return _read_text(text, language)
    return [_read_records(text) if suffix == ".jsonl" else read_delimited(text)]


def _read_text(text: str, language: str) -> list[Table]:
    """Excel's "Unicode text" is a sheet with tabs, and a list of Q: and A: lines is one too."""
    if tables := from_lines(text.splitlines(), language):
        return tables
    try:
        table = read_delimited(text, "\t")
    except BadSheet:
        return []
    filled = sum(len(list(filter(None, row.cells))) > 1 for row in table.rows)
    return [table] if filled > len(table.rows) / 2 else []


def _read_records(text: str) -> Table:
    """The keys make a row of headers, numbered 0."""
    records = {n: _record(line, n) for n, line in enumerate(text.split("\n"), 1) if line.strip()}
    keys = tuple(dict.fromkeys(key for record in records.values() for key in record))
    if len(keys) * len(records) > limits.TABLE_CELLS:
        raise UnreadableFile("too_complex", "The file has too many rows or keys.")
    rows = [Row(n, tuple(_text(record.get(key)) for key in keys)) for n, record in records.items()]
    return Table(tuple(row for row in [Row(0, keys), *rows] if any(row.cells)))


def _record(line: str, number: int) -> dict[str, object]:
    try:
        record = json.loads(line.lstrip("\ufeff"), parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise BadSheet("json", number) from error
    if not isinstance(record, dict):
        raise BadSheet("json", number)
    return record


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)
