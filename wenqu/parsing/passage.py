"""What a file becomes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    """The unit that is searched, read and cited: a clause, a few paragraphs or a table row."""

    text: str
    heading: str = ""
    clause: str = ""
    page: int | None = None
    is_row: bool = False


@dataclass(frozen=True)
class ParsedDocument:
    title: str
    passages: tuple[Passage, ...]
    # Pages left out because they have no readable text, of which an editor should be told.
    unread_pages: tuple[int, ...] = ()
