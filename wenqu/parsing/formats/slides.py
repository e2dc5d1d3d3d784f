"""PowerPoint .pptx. A slide is a page, and its title a heading."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import groupby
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
from wenqu.parsing.formats.characters import clean, superscript
from wenqu.parsing.formats.signatures import damaged, other_kind
from wenqu.parsing.formats.word.numbering import written
from wenqu.parsing.formats.word.package import Element, attribute, child, integer, name, parse_xml
from wenqu.parsing.formats.zipped import check_expansion, open_zip, read_entry
from wenqu.parsing.tables.grid import rectangular

_RUNNING = (Role.DATE, Role.FOOTER, Role.HEADER, Role.SLIDE_NUMBER)
# An automatic number's type, such as alphaLcParenR, names a way to count and its punctuation.
_FORMS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circle": "decimalEnclosedCircle",
    "ea1": "chineseCounting",
}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}
# In EMU, a quarter of an inch: shapes whose tops are this close are side by side.
LEVEL = 228_600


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
    if title is not None and (text := " ".join(_lines(title.element, rules))):
        is_cover = page == 1 and title.placeholder_format.type == Role.CENTER_TITLE
        yield Paragraph(" ".join(text.split()), page, level=1, is_title=is_cover)
    yield from _shapes((shape for shape in slide.shapes if shape != title), page, rules)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from (Paragraph(line, page) for line in _lines(notes.element, rules))


def _shapes(shapes: Iterable[Any], page: int, rules: Conventions) -> Iterator[Found]:
    for shape in sorted(shapes, key=lambda shape: ((shape.top or 0) // LEVEL, shape.left or 0)):
        if shape.is_placeholder and shape.placeholder_format.type in _RUNNING:
            continue
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes, page, rules)
        elif isinstance(shape, PictureShape):
            yield from _picture(shape)
        elif getattr(shape, "has_table", False):
            yield _table(shape.table, page, rules)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart, page, rules)
        else:
            sources = (shape.element, *_diagram(shape))
            yield from (Paragraph(line, page) for s in sources for line in _lines(s, rules))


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
                row.append(row[-1] if cell.hMerge and row else Cell("\n".join(_lines(cell, rules))))
        rows.append(row)
    return Table(rectangular(rows), (page,) * len(rows))


def _chart(chart: Any, page: int, rules: Conventions) -> Iterator[Found]:
    """The numbers that it draws, as a table under its title."""
    if chart.has_title:
        yield from (Paragraph(line, page) for line in _lines(chart.chart_title._element, rules))
    for series in chart._chartSpace.iter("{*}ser"):
        names, values = _points(child(series, "cat")), _points(child(series, "val"))
        label = " ".join(_points(child(series, "tx")).values())
        rows = [[Cell(names[i]), Cell(_number(values[i]))] for i in names if i in values]
        if rows:
            yield Table(rectangular([[Cell(""), Cell(label)], *rows]), (page,) * (len(rows) + 1))


def _number(text: str) -> str:
    """4.4 is stored as 4.4000000000000004."""
    with suppress(ValueError):
        return f"{float(text):.15g}"
    return text


def _points(source: Element | None) -> dict[str, str]:
    points = () if source is None else source.iter("{*}pt")
    return {attribute(point, "idx"): clean(point.findtext("{*}v") or "") for point in points}


def _lines(element: Element, rules: Conventions) -> Iterator[str]:
    counts: Counter[int] = Counter()
    for paragraph in element.iter("{*}p"):
        if not (text := _text(paragraph)):
            continue
        look, number = child(paragraph, "pPr"), child(paragraph, "pPr", "buAutoNum")
        depth = 0 if look is None else integer(attribute(look, "lvl"))
        kept = depth + (number is not None)
        counts = Counter({level: count for level, count in counts.items() if level < kept})
        if number is not None:
            counts[depth] += 1
            text = f"{_label(number, counts[depth], rules)} {text}"
        yield text


def _label(number: Element, count: int, rules: Conventions) -> str:
    kind = attribute(number, "type")
    form = next((form for start, form in _FORMS.items() if kind.startswith(start)), "decimal")
    pattern = next((marks for end, marks in _PUNCTUATION.items() if kind.endswith(end)), "{}")
    start = integer(attribute(number, "startAt"), 1)
    return pattern.format(written(start + count - 1, form, rules))


def _text(paragraph: Element) -> str:
    def look(run: Element, key: str) -> str:
        return "" if (found := child(run, "rPr")) is None else attribute(found, key)

    def words(run: Element) -> str:
        return " " if name(run) == "br" else "".join(t.text or "" for t in run.iter("{*}t"))

    runs = (run for run in paragraph if look(run, "strike") in ("", "noStrike"))
    groups = groupby(runs, lambda run: integer(look(run, "baseline")) > 0)
    parts = (("".join(map(words, group)), is_raised) for is_raised, group in groups)
    return clean("".join(superscript(text) if is_raised else text for text, is_raised in parts))
