"""A document as a sequence of clauses and of the prose between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wenqu.parsing.blocks import Block, Paragraph
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.outline import BARE, Heading, Outline
from wenqu.parsing.passage import Figure, Passage
from wenqu.parsing.spine import numbered_sections

# Bounds what is repeated in every passage under a heading.
LONGEST_HEADING = 200


@dataclass(frozen=True)
class Section:
    """A clause, or the prose between a heading and the next heading or clause."""

    path: tuple[Heading, ...] = ()
    clause: str = ""
    blocks: list[Block] = field(default_factory=list)

    def passage(self, piece: Paragraph, is_row: bool = False, notes: str = "") -> Passage:
        heading = " > ".join(heading.text for heading in self.path)
        clause = self.clause or _label(self.path)
        return Passage(
            piece.text, heading, clause, piece.page, is_row, notes=notes, figures=piece.figures
        )


def sections(blocks: list[Block], rules: Conventions) -> Iterator[Section]:
    outline, numbered = Outline(rules), numbered_sections(blocks, rules)
    section = Section()
    # A heading is no passage, so its figures go to the text under it.
    waiting: tuple[Figure, ...] = ()
    for index, (block, following) in enumerate(zip(blocks, [*blocks[1:], None], strict=False)):
        if waiting and isinstance(block, Paragraph):
            block, waiting = replace(block, figures=(*waiting, *block.figures)), ()
        is_section = index in numbered
        role = outline.read(block, following, is_section) if isinstance(block, Paragraph) else None
        if role is None or (isinstance(role, Heading) and len(role.text) > LONGEST_HEADING):
            section.blocks.append(block)
            continue
        if isinstance(role, Heading) and isinstance(block, Paragraph):
            role = replace(role, text=" ".join(rules.spread.sub("", role.text).split()))
            waiting = block.figures
        outline.enter(role)
        yield _closed(section, outline.path)
        path = tuple(outline.path)
        section = Section(path) if isinstance(role, Heading) else Section(path, role.label, [block])
    yield _closed(section, [])


def _closed(section: Section, next_path: list[Heading]) -> Section:
    """A heading with nothing under it would vanish, so it becomes text."""
    if section.blocks or not section.path or any(h is section.path[-1] for h in next_path):
        return section
    *path, last = section.path
    return Section(tuple(path), _label([last]), [Paragraph(last.text, last.page)])


def _label(path: Sequence[Heading]) -> str:
    """The number of the innermost heading, or of the section that it is a part of."""
    inner = [heading for heading in path if heading.rank != BARE][-1:]
    if inner and len(inner[0].number) > 1:
        return ".".join(inner[0].number)
    return next((heading.label for heading in reversed(path) if heading.label), "")
