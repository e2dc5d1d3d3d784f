"""The stages from bytes to passages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from wenqu.parsing.blocks import Block, Found, Picture, Recognised, Unread
from wenqu.parsing.contents import without_contents
from wenqu.parsing.conventions import Conventions, conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.figures import with_figures
from wenqu.parsing.formats import read_file
from wenqu.parsing.formulas import Formulas
from wenqu.parsing.language import foreign_language_of
from wenqu.parsing.passage import Formula, ParsedDocument, Passage
from wenqu.parsing.splitter import split
from wenqu.parsing.tables.gather import gather_tables
from wenqu.parsing.title import take_title

# Enough of a passage's end to tell which page it ends on.
ENDING = 6


def parse_document(data: bytes, name: str, language: str = "zh") -> ParsedDocument:
    """Read a file, whose `name` gives its format, or raise `UnreadableFile`."""
    rules = conventions(language)
    path = PurePath(name)
    found = _or_recognised(read_file(data, path.suffix.lower(), rules), rules)
    blocks = with_figures([item for item in found if isinstance(item, Block | Picture)], rules)
    blocks = gather_tables(without_contents(blocks, rules), rules)
    title, blocks = take_title(blocks, rules)
    title = title or path.stem
    passages = tuple(_annotated(split(blocks, title, rules), found))
    if not passages:
        raise UnreadableFile("empty", "The file has no text. Check that it is the right file.")
    unread = tuple(item.page for item in found if isinstance(item, Unread))
    foreign = foreign_language_of([passage.text for passage in passages], language)
    return ParsedDocument(title, passages, unread, foreign)


def _or_recognised(found: list[Found], rules: Conventions) -> list[Found]:
    """A document that is nothing but pictures is a scan, pasted in page by page."""
    pictures = [item for item in found if isinstance(item, Picture)]
    if not pictures or any(isinstance(item, Block) for item in found):
        return found
    from wenqu.parsing.formats.photo import read_pictures

    return list(read_pictures(pictures, rules))


def _annotated(passages: Iterable[Passage], found: list[Found]) -> Iterator[Passage]:
    formulas = Formulas(item for item in found if isinstance(item, Formula))
    scans = {item.page: item.text for item in found if isinstance(item, Recognised)}
    for passage in passages:
        if within := formulas.within(f"{passage.text}\n{passage.notes}"):
            passage = replace(passage, formulas=within)
        if scans and passage.page:
            ending = "".join(passage.text.split())[-ENDING:]
            is_ocr = passage.page in scans or ending in scans.get(passage.page + 1, "")
            passage = replace(passage, is_ocr=is_ocr)
        yield passage
