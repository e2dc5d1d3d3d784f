"""Bounds on one sheet, set above real use. docs/sheets.md states them."""

from dataclasses import dataclass

from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.limits import MEGABYTE

FILE_MEGABYTES = 100
FILE_BYTES = FILE_MEGABYTES * MEGABYTE
EXPANDED_BYTES = 400 * MEGABYTE
ROWS = 500_000
CELLS = 4_000_000
# A workbook stores a text once, however many cells show it.
CHARACTERS = 100_000_000


class TooLarge(UnreadableFile):
    """Past one of these limits, rather than a document's."""


def too_large() -> TooLarge:
    return TooLarge(
        "too_large",
        f"A file of sheets can have {FILE_MEGABYTES} MB ({EXPANDED_BYTES // MEGABYTE} MB "
        f"unpacked), {ROWS:,} rows and {CELLS:,} cells. Split it into parts.",
    )


@dataclass
class Budget:
    """What a file has used so far, so that reading stops at the row which passes a limit."""

    rows: int = 0
    cells: int = 0
    characters: int = 0

    def spend(self, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        self.rows += rows
        self.cells += cells
        self.characters += characters
        if self.rows > ROWS or self.cells > CELLS or self.characters > CHARACTERS:
            raise too_large()
