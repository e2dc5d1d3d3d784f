"""From pages of placed text, whether read or recognised, to blocks."""

from collections.abc import Iterator

from wenqu.parsing.blocks import Found, Recognised, Unread
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.pdf.columns import columns
from wenqu.parsing.formats.pdf.footnotes import with_footnotes_aside
from wenqu.parsing.formats.pdf.geometry import Page
from wenqu.parsing.formats.pdf.illustrations import Render, illustrated
from wenqu.parsing.formats.pdf.margins import without_running_text
from wenqu.parsing.formats.pdf.paragraphs import flow


def laid_out(
    pages: list[Page], rules: Conventions, render: Render | None = None
) -> Iterator[Found]:
    unread = [Unread(page.number) for page in pages if page.has_print and not page.items]
    if unread and not any(page.items for page in pages):
        raise UnreadableFile(
            "scanned",
            "No text could be recognised in the pictures. "
            "Scan the pages again, sharper, or upload the document that they were printed from.",
        )
    pages = without_running_text(pages, rules)
    found = illustrated(list(columns(pages)), pages, rules, render)
    yield from flow(list(with_footnotes_aside(found, pages, rules)), rules)
    yield from unread
    yield from (Recognised(page.number, page.text) for page in pages if page.scan)
