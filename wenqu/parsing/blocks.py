"""What every parser yields, in reading order."""

from dataclasses import dataclass

from wenqu.parsing.passage import Figure, Formula


@dataclass(frozen=True)
class Paragraph:
    text: str
    page: int | None = None
    # From 1, where the format itself marks a heading.
    level: int = 0
    # In points, where the format knows it.
    size: float = 0
    is_title: bool = False
    # Code and displayed formulas, whose look says nothing about the document's structure.
    is_verbatim: bool = False
    figures: tuple[Figure, ...] = ()
    # From 1, for an item of a list whose levels the format gives.
    depth: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """Compared by identity: a merged cell is one object at every position that it covers."""

    text: str


Row = tuple[Cell, ...]


@dataclass(frozen=True)
class Table:
    """A rectangular grid."""

    rows: tuple[Row, ...]
    # The page of each row, where the format has pages.
    pages: tuple[int, ...] = ()
    # False for pipe tables, which can show a merge only by repeating the text.
    knows_merges: bool = True
    caption: str = ""
    notes: tuple[str, ...] = ()
    # Whether it is the next part of the table before it, as on a new page.
    is_continued: bool = False

    @property
    def page(self) -> int | None:
        return self.pages[0] if self.pages else None


Block = Paragraph | Table


@dataclass(frozen=True)
class Unread:
    """A page that shows something, but in which OCR finds no words."""

    page: int


@dataclass(frozen=True)
class Recognised:
    """A page whose text, given here without spaces, came from OCR."""

    page: int
    text: str


@dataclass(frozen=True)
class Picture:
    """An image file as a document embeds it. It is decoded only if it comes to be shown."""

    data: bytes
    # The shares that the document hides at the left, top, right and bottom.
    hidden: tuple[float, float, float, float] = (0, 0, 0, 0)


Found = Block | Picture | Formula | Recognised | Unread
