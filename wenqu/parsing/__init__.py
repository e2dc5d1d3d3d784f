"""Files become passages: a parser per format yields blocks, and one splitter cuts them."""

from wenqu.parsing.document import parse_document
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats import SUFFIXES
from wenqu.parsing.passage import ParsedDocument, Passage

__all__ = ["SUFFIXES", "ParsedDocument", "Passage", "UnreadableFile", "parse_document"]
