"""From blocks to passages, along the document's own structure."""

import re
from collections.abc import Iterator

from wenqu.parsing.blocks import Block, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.nesting import nested
from wenqu.parsing.passage import Passage
from wenqu.parsing.pieces import clause_pieces, prose_pieces
from wenqu.parsing.sections import Section, sections
from wenqu.parsing.tables.notes import Notes, table_notes
from wenqu.parsing.tables.rows import check_length, row_texts

_NUMBER = re.compile(r"(?:[A-Z]|\d{1,3})(?:\.\d{1,3}){1,5}")


def split(blocks: list[Block], title: str, rules: Conventions) -> Iterator[Passage]:
    found = list(sections(blocks, rules))
    citing = {section.clause: section for section in reversed(found) if _cites_own_table(section)}
    notes = table_notes([block for block in blocks if isinstance(block, Table)], rules)
    tabled = 0
    for section in found:
        if _cites_own_table(section):
            citing[section.clause] = section
        cut = clause_pieces if section.clause else prose_pieces
        for part in _parts(section):
            if isinstance(part, list):
                yield from (section.passage(piece) for piece in cut(nested(part, rules), rules))
                continue
            owner = _owner(part, section, citing, rules)
            for passage in _table_passages(part, owner, title, next(notes), rules):
                check_length(tabled := tabled + len(passage.text) + len(passage.notes))
                yield passage


def _parts(section: Section) -> list[list[Paragraph] | Table]:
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


def _cites_own_table(section: Section) -> bool:
    """Whether the clause's number comes again in its text."""
    text = "".join(block.text for block in section.blocks if isinstance(block, Paragraph))
    return bool(section.clause) and "".join(text.split()).count(section.clause) > 1


def _owner(
    table: Table, around: Section, citing: dict[str, Section], rules: Conventions
) -> Section:
    """Table 3.4.1 belongs to clause 3.4.1, even where the printer moved it to another page."""
    found = rules.caption.match(table.caption) and _NUMBER.search(table.caption.partition(" ")[0])
    if not found or found[0] == around.clause:
        return around
    if found[0] in citing:
        return citing[found[0]]
    # Table B.1 is not part of the last clause of appendix A.
    appendix = found[0][0]
    if appendix.isalpha() and around.clause[:1].isupper() and around.clause[0] != appendix:
        return Section(tuple(heading for heading in around.path if heading.covers((appendix,))))
    return around


def _table_passages(
    table: Table, section: Section, title: str, notes: Notes, rules: Conventions
) -> Iterator[Passage]:
    caption = table.caption
    # Nothing, or only a unit.
    if not caption or (caption.startswith("(") and caption.endswith(")")):
        above = section.path[-1].text if section.path else title
        caption = rules.gap.join(filter(None, [above, caption]))
    for row in row_texts(table, caption, rules):
        yield section.passage(row, is_row=True, notes=notes.of(row.text, rules))
    if table.notes:
        page = table.pages[-1] if table.pages else None
        lines = [Paragraph(text, page) for text in (caption, *table.notes)]
        for piece in clause_pieces(lines, rules):
            yield section.passage(piece)
