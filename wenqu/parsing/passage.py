"""What a file becomes."""

from dataclasses import dataclass, field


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
