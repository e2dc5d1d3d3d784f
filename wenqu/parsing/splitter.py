"""From blocks to passages, along the document's own structure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from wenqu.parsing.blocks import Block, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.outline import Heading, Outline
from wenqu.parsing.passage import Passage
from wenqu.parsing.pieces import clause_pieces, prose_pieces
from wenqu.parsing.tables.rows import row_texts

# Bounds what is repeated in every passage under a heading.
LONGEST_HEADING = 200
_CLAUSE_NUMBER = re.compile(r"(?:[A-Z]|\d+)(?:\.\d+){2,}")


@dataclass(frozen=True)
class _Section:
    """A clause, or the prose between a heading and the next heading or clause."""

    path: tuple[Heading, ...] = ()
    clause: str = ""
    blocks: list[Block] = field(default_factory=list)

    def passage(self, text: str, page: int | None, is_row: bool = False) -> Passage:
        heading = " > ".join(" ".join(heading.text.split()) for heading in self.path)
        number = self.path[-1].number if self.path else ()
        clause = self.clause or (".".join(number) if len(number) > 1 else "")
        return Passage(text, heading, clause, page, is_row)


def split(blocks: list[Block], title: str, rules: Conventions) -> Iterator[Passage]:
    clauses: dict[str, _Section] = {}
    for section in _sections(blocks, rules):
        clauses[section.clause] = section
        cut = clause_pieces if section.clause else prose_pieces
        for part in _parts(section):
            if isinstance(part, Table):
                owner = _owner(part, clauses, rules) or section
                yield from _table_passages(part, owner, title, rules)
            else:
                yield from (section.passage(piece.text, piece.page) for piece in cut(part, rules))


def _parts(section: _Section) -> list[list[Paragraph] | Table]:
    """Runs of text, and tables. A clause stays whole, so its tables come after all its text."""
    blocks = section.blocks
    if section.clause:
        blocks = sorted(blocks, key=lambda block: isinstance(block, Table))
    parts: list[list[Paragraph] | Table] = []
    for block in blocks:
        if isinstance(block, Table):
            parts.append(block)
        elif parts and isinstance(parts[-1], list):
            parts[-1].append(block)
        else:
            parts.append([block])
    return parts


def _owner(table: Table, clauses: dict[str, _Section], rules: Conventions) -> _Section | None:
    """Table 3.4.1 belongs to clause 3.4.1, even where the printer moved it to a later page."""
    number = _CLAUSE_NUMBER.search(table.caption.partition(" ")[0])
    return clauses.get(number[0]) if number and rules.caption.match(table.caption) else None


def _sections(blocks: list[Block], rules: Conventions) -> Iterator[_Section]:
    outline = Outline(rules)
    section = _Section()
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        role = outline.read(block, following) if isinstance(block, Paragraph) else None
        if role is None or (isinstance(role, Heading) and len(role.text) > LONGEST_HEADING):
            section.blocks.append(block)
            continue
        outline.enter(role)
        yield _closed(section, outline.path)
        path = tuple(outline.path)
        section = (
            _Section(path) if isinstance(role, Heading) else _Section(path, role.label, [block])
        )
    yield _closed(section, [])


def _closed(section: _Section, next_path: list[Heading]) -> _Section:
    """A heading with nothing under it would vanish, so it becomes text."""
    if section.blocks or not section.path or any(h is section.path[-1] for h in next_path):
        return section
    *path, last = section.path
    label = ".".join(last.number) if len(last.number) > 1 else ""
    return _Section(tuple(path), label, [Paragraph(last.text, last.page)])


def _table_passages(
    table: Table, section: _Section, title: str, rules: Conventions
) -> Iterator[Passage]:
    caption = table.caption or (section.path[-1].text if section.path else title)
    for row in row_texts(table, caption, rules):
        yield section.passage(row.text, row.page, is_row=True)
    if table.notes:
        page = table.pages[-1] if table.pages else None
        lines = [Paragraph(text, page) for text in (caption, *table.notes)]
        for piece in clause_pieces(lines, rules):
            yield section.passage(piece.text, page)
