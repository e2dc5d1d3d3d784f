"""PDF with a text layer. It stores only placed characters, so the rest is rebuilt from geometry."""

from collections.abc import Iterator

from wenqu.parsing.blocks import Block, Unread
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.pdf.columns import columns
from wenqu.parsing.formats.pdf.margins import without_running_text
from wenqu.parsing.formats.pdf.pages import read_pages
from wenqu.parsing.formats.pdf.paragraphs import flow


def parse(data: bytes, rules: Conventions) -> Iterator[Block | Unread]:
    pages = without_running_text(read_pages(data, rules), rules)
    if not any(page.items for page in pages):
        raise UnreadableFile(
            "scanned",
            "The PDF has no readable text, only pictures of pages. "
            "Run it through OCR, or upload the document that it was made from.",
        )
    yield from flow(list(columns(pages)), rules)
    yield from (Unread(page.number) for page in pages if page.has_print and not page.items)
