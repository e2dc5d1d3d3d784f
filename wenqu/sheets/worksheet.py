"""Gathering a worksheet's cells into a table, whichever format of workbook they come from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from wenqu.parsing.errors import UnreadableFile
from wenqu.sheets.limits import Budget
from wenqu.sheets.table import Merge, Row, Table


@dataclass
class Worksheet:
    name: str
    budget: Budget
    texts: dict[int, list[str]] = field(default_factory=dict)
    broken: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))

    def put(self, row: int, column: int, text: str | None) -> None:
        """None stands for a cell that lacks its value."""
        if text is None:
            self.broken[row].add(column)
        elif not (text := text.strip()):
            return
        cells = self.texts.setdefault(row, [])
        missing = max(0, column + 1 - len(cells))
        self.budget.spend(not cells, missing, len(text or ""))
        cells += [""] * missing
        cells[column] = text or ""

    def table(self, merges: Iterable[Merge]) -> Table:
        """A cell that is merged downwards belongs to each of its rows."""
        kept = []
        for merge in merges:
            self.budget.spend(cells=max(0, merge.bottom - merge.top))
            text = "".join(self.texts.get(merge.top, [])[merge.left : merge.left + 1])
            for row in range(merge.top + 1, merge.bottom + 1):
                if row in self.texts:
                    self.put(row, merge.left, text)
            kept.append(merge)
        rows = (
            Row(number, tuple(cells), frozenset(self.broken[number]))
            if number in self.broken
            else Row(number, tuple(cells))
            for number, cells in sorted(self.texts.items())
        )
        return Table(tuple(rows), self.name, merges=tuple(kept))


def filled(tables: Sequence[Table]) -> list[Table]:
    """Those with rows. One alone needs no name."""
    kept = [table for table in tables if table.rows]
    return kept if len(kept) > 1 else [replace(table, name="") for table in kept]


def not_a_workbook() -> UnreadableFile:
    return UnreadableFile(
        "misnamed", "The file is named as a workbook but holds none. Save it again as .xlsx."
    )
