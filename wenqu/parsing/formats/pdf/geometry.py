"""What is on a page, in points from its top left corner."""

from dataclasses import dataclass

from wenqu.parsing.blocks import Table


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


@dataclass(frozen=True, slots=True)
class Text(Box):
    """A character, or a run of them on one line."""

    text: str
    size: float
    # How many runs, set wide apart, make up the line.
    runs: int = 1
    # Whether the file has a space before the character.
    is_spaced: bool = False


@dataclass(frozen=True, slots=True)
class Grid(Box):
    table: Table


Item = Text | Grid


@dataclass(frozen=True)
class Page:
    number: int
    height: float
    items: tuple[Item, ...]
    # Whether it shows a picture or unreadable characters, and so isn't simply blank.
    has_print: bool = False


@dataclass(frozen=True)
class Column:
    """Whole lines and tables from the top down, with the edges that its text fills."""

    page: int
    left: float
    right: float
    items: tuple[Item, ...]
    # Narrow, beside the body: the body's paragraphs run on past it.
    is_aside: bool = False
