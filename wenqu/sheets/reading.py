"""Bytes become tables. Nothing here knows what a column means."""

from wenqu import parsing
from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats import read_blocks
from wenqu.parsing.formats.lines import decode
from wenqu.parsing.formats.signatures import Container, check_container
from wenqu.sheets import limits
from wenqu.sheets.delimited import read_delimited
from wenqu.sheets.dialogue import from_blocks, from_lines
from wenqu.sheets.json_rows import read_json_rows
from wenqu.sheets.table import BadSheet, Table

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".jsonl")
WORD_SUFFIXES = (".docx", ".doc")


def read_tables(data: bytes, suffix: str, language: str) -> list[Table]:
    """Raises `UnreadableFile` or `BadSheet`. A file that is also a document may give no table."""
    if not data:
        raise UnreadableFile("empty", "The file is empty.")
    if suffix in WORD_SUFFIXES and suffix in parsing.SUFFIXES:
        return from_blocks(read_blocks(data, suffix, conventions(language)), language)
    if suffix not in (*SUFFIXES, ".txt"):
        return []
    if len(data) > limits.FILE_BYTES:
        raise limits.too_large()
    if suffix.startswith(".xls"):
        return _read_workbook(data, suffix, Pack(language))
    check_container(data, suffix, Container.TEXT)
    # Old Windows programs end a file with Ctrl+Z.
    text = decode(data, conventions(language)).removesuffix("\x1a")
    if suffix == ".txt":
        return _read_text(text, language)
    return [read_json_rows(text) if suffix == ".jsonl" else read_delimited(text)]


def _read_workbook(data: bytes, suffix: str, pack: Pack) -> list[Table]:
    from wenqu.sheets.old_workbook import read_old_workbook
    from wenqu.sheets.workbook import read_workbook

    check_container(data, suffix, Container.OLE if suffix == ".xls" else Container.ZIP)
    return read_old_workbook(data, pack) if suffix == ".xls" else read_workbook(data, pack)


def _read_text(text: str, language: str) -> list[Table]:
    """Excel's "Unicode text" is a sheet with tabs, and a list of Q: and A: lines is one too."""
    if tables := from_lines(text.splitlines(), language):
        return tables
    try:
        table = read_delimited(text)
    except BadSheet:
        return []
    filled = sum(len(list(filter(None, row.cells))) > 1 for row in table.rows)
    return [table] if filled > len(table.rows) / 2 else []
