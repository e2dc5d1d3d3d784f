"""The characters and ruled tables of each page, through pdfplumber."""

import logging
import math
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import resolve1
from pdfplumber.page import Page as Source

from wenqu.parsing import limits
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.pdf.geometry import Box, Item, Page
from wenqu.parsing.formats.pdf.glyphs import is_unmapped, placed_characters
from wenqu.parsing.formats.pdf.ruled import take_tables
from wenqu.parsing.formats.pdf.runs import runs
from wenqu.parsing.formats.signatures import damaged, encrypted
from wenqu.parsing.progress import counted

# It warns once per glyph or colour about faults that don't affect the text.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

# Some tools append this much after the end marker.
TRAILER_BYTES = 1 << 16
# The share of a page that a scan covers, at least.
SCAN_COVER = 0.5
# With more curves than this, a page may be text that was turned into outlines.
FEWEST_OUTLINES = 100
# In points.
SMALLEST_PICTURE = 40


def read_pages(data: bytes, rules: Conventions) -> list[Page]:
    with _refusing_faults(), pdfplumber.open(BytesIO(data)) as pdf:
        # The library would recover the first pages of a cut file without a word.
        if b"%%EOF" not in data[-TRAILER_BYTES:]:
            raise damaged()
        count = sum(1 for _ in islice(PDFPage.create_pages(pdf.doc), limits.PAGES + 1))
        if count > limits.PAGES:
            raise UnreadableFile(
                "too_many_pages",
                f"The PDF has more than {limits.PAGES:,} pages. Split it into parts.",
            )
        if count == 0:
            raise damaged()
        for source in pdf.pages:
            _check_expansion(source)
        return [_page(*_upright(source), rules) for source in counted(pdf.pages)]


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except (UnreadableFile, MemoryError):
        raise
    except Exception as error:
        # On a malformed file pdfminer raises nearly every built-in error as well as its own.
        is_locked = any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args))
        raise (encrypted() if is_locked else damaged()) from error


def _page(source: Source, turn: int, rules: Conventions) -> Page:
    is_garbled = is_unmapped(source)
    grids, characters = take_tables(source, [] if is_garbled else placed_characters(source), rules)
    items: tuple[Item, ...] = (*grids, *runs(characters, rules))
    shift = source.bbox[1]
    pictures = [Box(i["x0"], i["top"] - shift, i["x1"], i["bottom"] - shift) for i in source.images]
    covered = sum(box.width * (box.bottom - box.top) for box in pictures)
    is_scan = covered > source.width * source.height * (SCAN_COVER if items else 0)
    page = Page(
        source.page_number,
        source.height,
        items,
        has_print=is_garbled or is_scan or len(source.curves) > FEWEST_OUTLINES,
        pictures=tuple(b for b in pictures if min(b.width, b.bottom - b.top) > SMALLEST_PICTURE),
        turn=turn,
        media_box=tuple(source.page_obj.mediabox),
    )
    # Otherwise every page's objects stay cached until the end.
    source.close()
    return page


def _check_expansion(source: Source) -> None:
    size = 0
    for stream in map(resolve1, source.page_obj.contents):
        raw = getattr(stream, "rawdata", None) or b""
        try:
            size += len(zlib.decompressobj().decompress(raw, limits.PAGE_BYTES + 1))
        except zlib.error:
            size += len(raw)
        if size > limits.PAGE_BYTES:
            raise UnreadableFile(
                "too_complex",
                f"Page {source.page_number} expands to more than "
                f"{limits.PAGE_BYTES // limits.MEGABYTE} MB. Save the PDF again without it.",
            )


def _upright(source: Source) -> tuple[Source, int]:
    """A wide table is printed sideways on a page that doesn't say so."""
    turns = Counter(_turn(*char["matrix"][:2]) for char in source.chars)
    turn = max(turns, key=turns.__getitem__, default=0)
    if turn == 0:
        return source, 0
    source.close()
    page = source.page_obj
    page.rotate = page.attrs["Rotate"] = (page.rotate + turn) % 360
    return Source(source.pdf, page, page_number=source.page_number), turn


def _turn(along: float, across: float) -> int:
    return round(math.degrees(math.atan2(across, along)) / 90) % 4 * 90
