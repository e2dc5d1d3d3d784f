"""From blocks to passages, along the document's own structure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from wenqu.parsing.blocks import Block, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.outline import Heading, Outline
from wenqu.parsing.passage import Passage
from wenqu.parsing.pieces import clause_pieces, prose_pieces
from wenqu.parsing.tables.rows import row_texts

# Bounds what is repeated in every passage under a heading.
LONGEST_HEADING = 200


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
    for section in _sections(blocks, rules):
        for is_table, run in groupby(_in_order(section), lambda block: isinstance(block, Table)):
            members = list(run)
            if is_table:
                for table in (block for block in members if isinstance(block, Table)):
                    yield from _table_passages(table, section, title, rules)
            else:
                paragraphs = [block for block in members if isinstance(block, Paragraph)]
                cut = clause_pieces if section.clause else prose_pieces
                yield from (section.passage(p.text, p.page) for p in cut(paragraphs, rules))


def _in_order(section: _Section) -> list[Block]:
    """A clause stays whole, so its tables come after all of its text."""
    if not section.clause:
        return section.blocks
    return sorted(section.blocks, key=lambda block: isinstance(block, Table))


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
