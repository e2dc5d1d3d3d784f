"""What a file becomes."""

from dataclasses import dataclass, field

# Opens a line once for each item that it stands under. Pages keep an em space, unlike a plain one.
INDENT = "\u2003"


@dataclass(frozen=True)
class Figure:
    """A WebP image, with no metadata. A store that serves images itself leaves `data` empty."""

    data: bytes = field(repr=False)
    width: int
    height: int


@dataclass(frozen=True)
class Formula:
    """`text` is how it reads in a passage."""

    text: str
    latex: str


@dataclass(frozen=True)
class Passage:
    """The unit that is searched, read and cited: a clause, a few paragraphs or a table row."""

    text: str
    heading: str = ""
    clause: str = ""
    page: int | None = None
    is_row: bool = False
    # The rest is shown in a citation, but is neither searched nor read.
    is_ocr: bool = False
    # What is printed under a row's table.
    notes: str = ""
    formulas: tuple[Formula, ...] = ()
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class ParsedDocument:
    title: str
    passages: tuple[Passage, ...]
    # Pages left out because they have no text that OCR can read, of which an editor should be told.
    unread_pages: tuple[int, ...] = ()
    # The code of its language, if that is plainly not the one that it was read in.
    foreign_language: str = ""
