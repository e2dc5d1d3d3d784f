"""Paragraphs, tables and text boxes, in reading order."""

import re
from collections.abc import Iterator
from functools import cache

from wenqu.parsing.blocks import Cell, Found, Paragraph, Picture, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.word.equations import latex
from wenqu.parsing.formats.word.numbering import Numbering
from wenqu.parsing.formats.word.package import (
    Element,
    Package,
    attribute,
    child,
    integer,
    name,
    value,
)
from wenqu.parsing.formats.word.runs import (
    UNSEEN,
    equations,
    note_references,
    paragraph_text,
    pictures,
    text_boxes,
)
from wenqu.parsing.formats.word.styles import Look, Styles
from wenqu.parsing.passage import Formula
from wenqu.parsing.tables.grid import check_size, rectangular, texts


class Body:
    def __init__(self, package: Package, rules: Conventions) -> None:
        self._styles = Styles(package.styles)
        self._numbering = Numbering(package.numbering, rules)
        self._notes = {
            (name(note), attribute(note, "id")): note
            for note in (*package.footnotes, *package.endnotes)
        }
        self._embedded = cache(package.embedded)
        self._rules = rules

    def blocks(self, container: Element) -> Iterator[Found]:
        carried = ""
        for element in _members(container, "p", "tbl"):
            if name(element) == "tbl":
                yield from self._table(element)
                continue
            carried += paragraph_text(element)
            # Where the paragraph mark was deleted, the text runs on into the next paragraph.
            if not _is_mark_deleted(element):
                look = self._styles.look(element)
                if not _is_contents_entry(element, look):
                    yield from self._paragraphs(carried, look)
                carried = ""
            yield from map(self._picture, pictures(element))
            for equation in equations(element):
                yield Formula(clean(paragraph_text(equation)), latex(equation))
            for box in text_boxes(element):
                yield from self.blocks(box)
            yield from self._notes_of(element)
        if carried := clean(carried):
            yield Paragraph(carried)

    def _picture(self, element: Element) -> Picture:
        blip, crop = child(element, "blip"), child(element, "srcRect")
        if blip is None:
            sides = ("cropleft", "croptop", "cropright", "cropbottom")
            target, hidden = attribute(element, "id"), [attribute(element, s) for s in sides]
        else:
            target = attribute(blip, "embed")
            hidden = ["" if crop is None else attribute(crop, side) for side in "ltrb"]
        left, top, right, bottom = map(_share, hidden)
        return Picture(self._embedded(target), hidden=(left, top, right, bottom))

    def _notes_of(self, paragraph: Element) -> Iterator[Paragraph]:
        """A footnote qualifies its paragraph, so it is kept with it."""
        for reference in note_references(paragraph):
            key = name(reference).removesuffix("Reference"), attribute(reference, "id")
            note = self._notes.pop(key, None)
            lines = () if note is None else map(paragraph_text, _members(note, "p"))
            if text := clean(" ".join(lines)):
                yield Paragraph(text, is_verbatim=True)

    def _paragraphs(self, text: str, look: Look) -> Iterator[Paragraph]:
        rules = self._rules
        label = self._numbering.next_label(look)
        depth = self._numbering.bullet_depth(look) if label == "•" and not look.level else 0
        is_title = look.style_name == "title"
        lines = [line for line in map(clean, text.split("\n")) if line]
        if is_title or (look.level and not any(map(rules.closed.search, lines))):
            lines = [" ".join(lines)]
        # A term's number often stands in a paragraph of its own.
        if any(lines) or rules.decimal.match(label):
            lines = [" ".join([label, *lines[:1]]).strip(), *lines[1:]]
        for line in filter(None, lines):
            # Standards give outline levels to whole clauses, which are not headings.
            is_sentence = rules.closed.search(line) and not rules.question.search(line)
            level = 0 if is_sentence else look.level
            yield Paragraph(line, level=level, size=look.size, is_title=is_title, depth=depth)

    def _table(self, table: Element) -> Iterator[Found]:
        sources = [row for row in _members(table, "tr") if child(row, "trPr", "del") is None]
        cells = [cell for row in sources for cell in _members(row, "tc")]
        if len(cells) == len(sources):
            # One column is a frame around text, which may hold clauses and real tables.
            yield from (block for cell in cells for block in self.blocks(cell))
            return
        rows: list[list[Cell]] = []
        nested: list[Found] = []
        for source in sources:
            rows.append(self._row(source, rows[-1] if rows else [], nested))
            check_size(len(rows) * len(rows[-1]))
        yield Table(rectangular(rows))
        yield from nested

    def _row(self, source: Element, above: list[Cell], nested: list[Found]) -> list[Cell]:
        row = [Cell("")] * _columns(value(source, "trPr", "gridBefore"), 0)
        for element in _members(source, "tc"):
            cell = self._cell(element, nested)
            if not cell.text and _continues(element, "vMerge") and len(row) < len(above):
                cell = above[len(row)]
            elif not cell.text and _continues(element, "hMerge") and row:
                cell = row[-1]
            row += [cell] * _columns(value(element, "tcPr", "gridSpan"), 1)
            check_size(len(row))
        return row

    def _cell(self, element: Element, nested: list[Found]) -> Cell:
        lines = []
        for block in self.blocks(element):
            if isinstance(block, Paragraph):
                lines.append(block.text)
            elif not isinstance(block, Table) or len(block.rows) > 1:
                nested.append(block)
            else:
                lines += [text for row in block.rows for text in texts(row)]
        return Cell("\n".join(lines))


def _members(container: Element, *tags: str) -> Iterator[Element]:
    """Looks through wrappers such as content controls and tracked insertions."""
    for element in container:
        if name(element) in tags:
            yield element
        elif name(element) not in UNSEEN:
            yield from _members(element, *tags)


def _is_contents_entry(paragraph: Element, look: Look) -> bool:
    fields = (field.text or "" for field in paragraph.iter("{*}instrText"))
    is_styled = look.style_name.startswith(("toc ", "table of figures"))
    return is_styled or any("PAGEREF _Toc" in field for field in fields)


def _is_mark_deleted(paragraph: Element) -> bool:
    mark = child(paragraph, "pPr", "rPr")
    return any(child(mark, change) is not None for change in ("del", "moveFrom"))


def _continues(cell: Element, merge: str) -> bool:
    return child(cell, "tcPr", merge) is not None and value(cell, "tcPr", merge) != "restart"


def _share(text: str) -> float:
    """DrawingML counts in 100,000ths; VML in 65,536ths, marked with an f, or in fractions."""
    if text.endswith("f"):
        return integer(text[:-1]) / 65536
    return float(text) if re.fullmatch(r"0?\.\d+", text) else integer(text) / 100_000


def _columns(text: str, least: int) -> int:
    # Word allows 63 columns.
    return min(max(integer(text), least), 63)
