"""The characters and ruled tables of each page, through pdfplumber."""

import logging
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfplumber.page import Page as Source

from wenqu.parsing import limits
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.pdf.geometry import Page, Text
from wenqu.parsing.formats.pdf.ruled import take_tables
from wenqu.parsing.formats.pdf.runs import runs
from wenqu.parsing.formats.signatures import damaged, encrypted

# It warns once per glyph or colour about faults that don't affect the text.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

# The tangent of the steepest slope that is still body text; watermarks are steeper.
STEEPEST = 0.1
# How far a typical glyph reaches below the baseline, in ems.
DESCENT = 0.15
# Some tools append this much after the end marker.
TRAILER_BYTES = 1 << 16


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
        return [_page(_upright(source), rules) for source in pdf.pages]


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


def _page(source: Source, rules: Conventions) -> Page:
    grids, characters = take_tables(source, _characters(source), rules)
    page = Page(source.page_number, source.height, (*grids, *runs(characters, rules)))
    # Otherwise every page's objects stay cached until the end.
    source.close()
    return page


def _upright(source: Source) -> Source:
    """A wide table is printed sideways on a page that doesn't say so."""
    turns = Counter(_turn(*char["matrix"][:2]) for char in source.chars)
    turn = max(turns, key=turns.__getitem__, default=0)
    if turn == 0:
        return source
    source.close()
    page = source.page_obj
    page.rotate = page.attrs["Rotate"] = (page.rotate + turn) % 360
    return Source(source.pdf, page, page_number=source.page_number)


def _turn(along: float, across: float) -> int:
    return round(math.degrees(math.atan2(across, along)) / 90) % 4 * 90


def _characters(source: Source) -> list[Text]:
    found = []
    for char in source.chars:
        along, across, *_, baseline = char["matrix"]
        text, size = char["text"], char["size"]
        # "(cid:…)" stands for a glyph that the font gives no character for.
        if abs(across) > abs(along) * STEEPEST or size <= 0 or text.startswith("(cid:"):
            continue
        # Fonts misreport their descent, so only the baseline tells which line a character is on.
        bottom = char["bottom"] + char["y0"] - baseline - source.bbox[1] + size * DESCENT
        # Raised with the text-rise operator, which the matrix leaves out.
        if char["y0"] > baseline:
            bottom -= char["y0"] - baseline + size * DESCENT
        found.append(Text(char["x0"], bottom - size, char["x1"], bottom, text, size))
    return found
