"""From recognised lines to a page's text and tables, in points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from PIL import Image

from wenqu.parsing import limits
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.pdf.geometry import Grid, Item, Page, Text
from wenqu.parsing.formats.pdf.ruled import Bounds, grid_of
from wenqu.parsing.images import encoded, is_blank
from wenqu.parsing.ocr.engine import Line, recognise, skew, straightened
from wenqu.parsing.ocr.tidy import BODY_SIZE, size_of, sizes, without_margin_numbers


@dataclass(frozen=True)
class _Frame:
    """Takes the skew out, and scales the page so that its body text is of one size."""

    centre: np.ndarray
    angle: float
    scale: float

    def box(self, corners: np.ndarray, text: str, size: float) -> Text:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        turned = (corners - self.centre) @ np.array([[cos, -sin], [sin, cos]]) + self.centre
        xs, ys = (turned * self.scale).T
        top = float(ys.mean()) - size / 2
        return Text(float(xs.min()), top, float(xs.max()), top + size, clean(text), size)

    def scaled(self, cell: Bounds) -> Bounds:
        left, top, right, bottom = (edge * self.scale for edge in cell)
        return left, top, right, bottom


def check_count(pages: int) -> None:
    if pages > limits.SCANNED_PAGES:
        raise UnreadableFile(
            "too_many_pages",
            f"More than {limits.SCANNED_PAGES} pages are scans. Split the file into parts.",
        )


def read_page(image: Image.Image, number: int, rules: Conventions) -> Page:
    image, lines = (image, []) if is_blank(image) else recognise(image)
    if not lines:
        return Page(number, image.height, (), has_print=True)
    from wenqu.parsing.ocr.rulings import ruled_tables

    # By the upper part of the page, since footnotes can outweigh the body.
    upper = lines[: len(lines) * 2 // 3 + 1]
    em = median(size_of(line, rules) or line.height * 0.8 for line in upper for _ in line.text)
    frame = _Frame(np.array(image.size) / 2, skew(lines), BODY_SIZE / em)
    image = straightened(image, frame.angle)
    sized = zip(lines, sizes(lines, em, rules), strict=True)
    texts = {frame.box(line.corners, line.text, size): line for line, size in sized}
    grids: list[Grid] = []
    for found in ruled_tables(image, em):
        cells = list(map(frame.scaled, found))
        inside = [text for text in texts if _cell_at(text.centre, text.middle, cells)]
        parts = [part for text in inside for part in _by_cell(text, texts[text], cells, frame)]
        if grid := grid_of(cells, parts, number, rules)[0]:
            grids.append(grid)
            texts = {text: line for text, line in texts.items() if text not in inside}
    prose = without_margin_numbers([text for text in texts if text.text], rules)
    items: tuple[Item, ...] = (*grids, *prose)
    return Page(number, image.height * frame.scale, items, True, scan=encoded(image))


def _cell_at(x: float, y: float, cells: list[Bounds]) -> Bounds | None:
    return next((cell for cell in cells if cell[0] <= x < cell[2] and cell[1] <= y < cell[3]), None)


def _by_cell(text: Text, line: Line, cells: list[Bounds], frame: _Frame) -> Iterator[Text]:
    """Neighbouring cells may have been read as one line."""
    words = [frame.box(corners, word, BODY_SIZE) for word, corners in line.words]
    if len({_cell_at(word.centre, word.middle, cells) for word in words}) > 1:
        yield from words
    else:
        yield replace(text, size=BODY_SIZE)
