"""The marks that tie a footnote to a table's cells: 30*, and below the table, "* Members only"."""

import re
from collections.abc import Iterable

from wenqu.parsing.blocks import Row
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import superscript


def marks_in(text: str, rules: Conventions) -> set[str]:
    return set(map(_spelling, rules.cell_mark.findall(text)))


def marks_of(rows: Iterable[Row], caption: str, rules: Conventions) -> set[str]:
    return marks_in("\n".join({caption, *(cell.text for row in rows for cell in row)}), rules)


def mark_of(note: str, rules: Conventions) -> str:
    """The one that it opens with, if any."""
    found = rules.note_mark.match(note)
    return _spelling(found[0]) if found else ""


def _spelling(mark: str) -> str:
    """A note's letter is often on the line, where a cell's is raised."""
    return superscript(mark) if re.fullmatch("[a-z]", mark) else mark.replace("＊", "*")
