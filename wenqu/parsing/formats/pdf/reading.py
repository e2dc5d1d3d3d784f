"""Each page from its text layer or, where it has none, by OCR."""

from collections.abc import Iterator
from dataclasses import replace

from wenqu.parsing.blocks import Found
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Page
from wenqu.parsing.formats.pdf.layout import laid_out
from wenqu.parsing.formats.pdf.pages import read_pages
from wenqu.parsing.formats.pdf.rendering import Renderer
from wenqu.parsing.ocr.engine import PAGE_SIDE
from wenqu.parsing.ocr.page import check_count, read_page
from wenqu.parsing.progress import counted

# A scanner's stamp or a page number over a scan is no text layer.
LONGEST_STAMP = 60


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    pages = read_pages(data, rules)
    scans = [page for page in pages if page.has_print and len(page.text) <= LONGEST_STAMP]
    check_count(len(scans))
    with Renderer(data) as renderer:
        for page in counted(scans):
            scan = read_page(renderer.page(page.number, PAGE_SIDE), page.number, rules)
            pages[page.number - 1] = _fuller(page, scan)
        yield from laid_out(pages, rules, renderer.as_measured)


def _fuller(page: Page, scan: Page) -> Page:
    if len(scan.text) > 2 * len(page.text):
        return scan
    return replace(page, has_print=not page.items)
