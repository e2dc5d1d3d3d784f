"""The stages from bytes to passages."""

from pathlib import PurePath

from wenqu.parsing.blocks import Unread
from wenqu.parsing.contents import without_contents
from wenqu.parsing.conventions import conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats import read_blocks
from wenqu.parsing.passage import ParsedDocument
from wenqu.parsing.splitter import split
from wenqu.parsing.tables.gather import gather_tables
from wenqu.parsing.title import take_title


def parse_document(data: bytes, name: str, language: str = "zh") -> ParsedDocument:
    """Read a file, whose `name` gives its format, or raise `UnreadableFile`."""
    rules = conventions(language)
    path = PurePath(name)
    found = read_blocks(data, path.suffix.lower(), rules)
    blocks = [block for block in found if not isinstance(block, Unread)]
    blocks = gather_tables(without_contents(blocks, rules), rules)
    title, blocks = take_title(blocks, rules)
    title = title or path.stem
    passages = tuple(split(blocks, title, rules))
    if not passages:
        raise UnreadableFile("empty", "The file has no text. Check that it is the right file.")
    unread = tuple(block.page for block in found if isinstance(block, Unread))
    return ParsedDocument(title, passages, unread)
