"""What is on a page, in points from its top left corner."""

from dataclasses import dataclass

from wenqu.parsing.blocks import Table
from wenqu.parsing.passage import Figure


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside."""
        return self.left < other.centre < self.right and self.top < other.middle < self.bottom


@dataclass(frozen=True, slots=True)
class Text(Box):
    """A character, or a run of them on one line."""

    text: str
    size: float
    # How many runs, set wide apart, make up the line.
    runs: int = 1
    # Whether the file has a space before the character.
    is_spaced: bool = False
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True, slots=True)
class Grid(Box):
    table: Table


Item = Text | Grid


@dataclass(frozen=True)
class Page:
    number: int
    height: float
    items: tuple[Item, ...]
    # Whether it shows what may be text that its items lack: a scan, or unreadable characters.
    has_print: bool = False
    pictures: tuple[Box, ...] = ()
    # How it was turned for reading, in degrees, and its size as the file gives it.
    turn: int = 0
    media_box: tuple[float, ...] = ()
    # The straightened picture that OCR read it from.
    scan: Figure | None = None

    @property
    def text(self) -> str:
        """Without spaces, and in no sure order."""
        grids = (item.table for item in self.items if isinstance(item, Grid))
        cells = [cell.text for table in grids for row in table.rows for cell in row]
        lines = [item.text for item in self.items if isinstance(item, Text)]
        return "".join("".join(lines + cells).split())


@dataclass(frozen=True)
class Column:
    """Whole lines and tables from the top down, with the edges that its text fills."""

    page: int
    left: float
    right: float
    items: tuple[Item, ...]
    # Narrow, beside the body: the body's paragraphs run on past it.
    is_aside: bool = False
