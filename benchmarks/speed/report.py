"""Results as rows of Markdown tables, saved as they come."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """`cells` are keyed by their column's name."""

    table: str
    cells: dict[str, str]


TARGETS = "Targets"
RUNS = "Parts of this report"


def target(measure: str, reach: str, result: str, met: bool, beside: str = "") -> Row:
    cells = {"Measure": measure, "Target": reach, "Result": result, "Met": "yes" if met else "no"}
    return Row(TARGETS, cells | {"Accuracy and sample": beside})


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def share(marks: Sequence[bool]) -> str:
    return f"{sum(marks)} of {len(marks)}"


def line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def heading(row: Row) -> str:
    return f"\n## {row.table}\n\n{line(row.cells)}\n{line('---' for _ in row.cells)}"


def save(rows: Iterable[Row], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps([asdict(row) for row in rows], ensure_ascii=False), "utf-8")


def markdown(paths: Iterable[Path]) -> str:
    """Of the saved rows, with the targets first."""
    rows = [Row(**row) for path in paths for row in json.loads(path.read_text("utf-8"))]
    tables: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: (row.table != TARGETS, row.table == RUNS)):
        tables.setdefault(row.table, []).append(row)
    parts = ([heading(own[0]), *(line(r.cells.values()) for r in own)] for own in tables.values())
    return "\n".join(["# Speed", *(text for part in parts for text in part), ""])


def tables_in(text: str, title: str) -> list[Row]:
    """The rows of the Markdown tables that another benchmark has printed."""
    rows, head, count = [], [], 0
    for printed in text.splitlines():
        cells = [cell.strip() for cell in printed.strip().strip("|").split("|")]
        if not printed.startswith("|"):
            head = []
        elif not head:
            head, count = cells, count + 1
        elif set(printed) - set("|-: "):
            name = title if count == 1 else f"{title} ({count})"
            rows.append(Row(name, dict(zip(head, cells, strict=True))))
    return rows
