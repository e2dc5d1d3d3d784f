"""Pictures of pages, through PDFium."""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any

import pypdfium2
from PIL import Image

from wenqu.parsing.formats.pdf.geometry import Page
from wenqu.parsing.formats.signatures import damaged

FIGURE_PAGE_SIDE = 2000


class Renderer(AbstractContextManager["Renderer"]):
    """Opens the file only if a page is asked for."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def __exit__(self, *failure: object) -> None:
        if "document" in vars(self):
            self.document.close()

    @cached_property
    def document(self) -> Any:
        try:
            return pypdfium2.PdfDocument(self._data)
        except pypdfium2.PdfiumError as error:
            raise damaged() from error

    def page(self, number: int, side: int) -> Image.Image:
        """As a viewer shows it, `side` pixels long."""
        return self._render(number, side, 0, None)

    def as_measured(self, page: Page) -> Image.Image:
        """Uncropped and turned as it was for reading, so that the places of its text hold."""
        return self._render(page.number, FIGURE_PAGE_SIDE, page.turn, page.media_box)

    def _render(
        self, number: int, side: int, turn: int, box: tuple[float, ...] | None
    ) -> Image.Image:
        try:
            source = self.document[number - 1]
            if box:
                source.set_cropbox(*box)
                source = self.document[number - 1]
            bitmap = source.render(side / max(*source.get_size(), 1), turn)
            return bitmap.to_pil().convert("RGB")
        except (pypdfium2.PdfiumError, ValueError) as error:
            raise damaged() from error
