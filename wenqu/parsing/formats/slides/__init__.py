"""PowerPoint .pptx. A slide is a page, and its title a heading."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER as Role
from pptx.exc import PythonPptxError
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture as PictureShape

from wenqu.parsing import limits
from wenqu.parsing.blocks import Cell, Found, Paragraph, Picture, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.signatures import damaged, other_kind
from wenqu.parsing.formats.slides.order import in_reading_order
from wenqu.parsing.formats.slides.text import lines_of, paragraphs_of
from wenqu.parsing.formats.word.package import Element, attribute, child, parse_xml
from wenqu.parsing.formats.zipped import check_expansion, open_zip, read_entry
from wenqu.parsing.tables.grid import rectangular

_RUNNING = (Role.DATE, Role.FOOTER, Role.HEADER, Role.SLIDE_NUMBER)
_BODIES = (Role.BODY, Role.OBJECT)


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    _check(data)
    try:
        slides = enumerate(Presentation(BytesIO(data)).slides, 1)
        shown = (
            (n, slide) for n, slide in slides if slide.element.get("show") not in ("0", "false")
        )
        return iter([found for number, slide in shown for found in _slide(slide, number, rules)])
    except UnreadableFile:
        raise
    except (
        PythonPptxError,
        etree.XMLSyntaxError,
        AttributeError,
        LookupError,
        NotImplementedError,
        TypeError,
        ValueError,
    ) as error:
        raise damaged() from error


def _check(data: bytes) -> None:
    archive = open_zip(data)
    if "ppt/presentation.xml" not in archive.NameToInfo:
        raise other_kind("a PowerPoint file")
    entries = archive.infolist()
    check_expansion(sum(entry.file_size for entry in entries), limits.ARCHIVE_BYTES)
    markup = (entry.file_size for entry in entries if entry.filename.endswith(".xml"))
    check_expansion(sum(markup), limits.EXPANDED_XML_BYTES)
    for entry in entries:
        read_entry(archive, entry, limits.FILE_BYTES)


def _slide(slide: Any, page: int, rules: Conventions) -> Iterator[Found]:
    title = slide.shapes.title
    if title is not None and (text := " ".join(lines_of(title.element, rules))):
        is_cover = page == 1 and title.placeholder_format.type == Role.CENTER_TITLE
        yield Paragraph(" ".join(text.split()), page, level=1, is_title=is_cover)
    yield from _shapes((shape for shape in slide.shapes if shape != title), page, rules)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from paragraphs_of(notes.element, page, rules)


def _shapes(shapes: Iterable[Any], page: int, rules: Conventions) -> Iterator[Found]:
    for shape in in_reading_order(shape for shape in shapes if not _is_running(shape)):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes, page, rules)
        elif isinstance(shape, PictureShape):
            yield from _picture(shape)
        elif getattr(shape, "has_table", False):
            yield _table(shape.table, page, rules)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart, page, rules)
        else:
            is_body = shape.is_placeholder and shape.placeholder_format.type in _BODIES
            for source in (shape.element, *_diagram(shape)):
                yield from paragraphs_of(source, page, rules, is_body)


def _is_running(shape: Any) -> bool:
    return bool(shape.is_placeholder and shape.placeholder_format.type in _RUNNING)


def _picture(shape: Any) -> Iterator[Picture]:
    if target := shape.element.blip_rId:
        hidden = (shape.crop_left, shape.crop_top, shape.crop_right, shape.crop_bottom)
        yield Picture(shape.part.related_part(target).blob, hidden)


def _diagram(shape: Any) -> Iterator[Element]:
    """SmartArt keeps its words in a part of its own."""
    for parts in shape.element.iter("{*}relIds"):
        yield parse_xml(shape.part.related_part(attribute(parts, "dm")).blob)


def _table(table: Any, page: int, rules: Conventions) -> Table:
    rows: list[list[Cell]] = []
    for source in table.rows:
        row: list[Cell] = []
        for cell in (cell._tc for cell in source.cells):
            if cell.vMerge and rows and len(row) < len(rows[-1]):
                row.append(rows[-1][len(row)])
            else:
                row.append(
                    row[-1] if cell.hMerge and row else Cell("\n".join(lines_of(cell, rules)))
                )
        rows.append(row)
    return Table(rectangular(rows), (page,) * len(rows))


def _chart(chart: Any, page: int, rules: Conventions) -> Iterator[Found]:
    """The numbers that it draws, as a table under its title."""
    if chart.has_title:
        yield from (Paragraph(line, page) for line in lines_of(chart.chart_title._element, rules))
    for series in chart._chartSpace.iter("{*}ser"):
        names, values = _points(child(series, "cat")), _points(child(series, "val"))
        label = " ".join(_points(child(series, "tx")).values())
        pattern = series.findtext("{*}val//{*}formatCode") or ""
        rows = [[Cell(names[i]), Cell(_number(values[i], pattern))] for i in names if i in values]
        if rows:
            yield Table(rectangular([[Cell(""), Cell(label)], *rows]), (page,) * (len(rows) + 1))


def _number(text: str, pattern: str) -> str:
    """4.4 is stored as 4.4000000000000004, and 45% as 0.45."""
    with suppress(ValueError):
        is_share = pattern.partition(";")[0].endswith(("0%", "#%"))
        return f"{float(text) * 100:.13g}%" if is_share else f"{float(text):.15g}"
    return text


def _points(source: Element | None) -> dict[str, str]:
    points = () if source is None else source.iter("{*}pt")
    return {attribute(point, "idx"): clean(point.findtext("{*}v") or "") for point in points}
