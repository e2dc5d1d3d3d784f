"""Building and tidying grids."""

from collections.abc import Sequence

from wenqu.parsing import limits
from wenqu.parsing.blocks import Cell, Row
from wenqu.parsing.errors import UnreadableFile


def check_size(cells: int) -> None:
    if cells > limits.TABLE_CELLS:
        raise UnreadableFile(
            "too_complex",
            f"A table has more than {limits.TABLE_CELLS:,} cells. Split it into smaller tables.",
        )


def rectangular(rows: Sequence[Sequence[Cell]]) -> tuple[Row, ...]:
    width = max(map(len, rows), default=0)
    check_size(width * len(rows))
    return tuple((*row, *(Cell("") for _ in range(width - len(row)))) for row in rows)


def distinct(row: Sequence[Cell]) -> list[Cell]:
    """The cells of a row, a merged one once."""
    return list(dict.fromkeys(row))


def texts(row: Sequence[Cell]) -> list[str]:
    """What a row says, whether its merges are real or shown by repetition."""
    said = [cell.text for cell in row if cell.text]
    return [text for index, text in enumerate(said) if index == 0 or text != said[index - 1]]


def squeezed(row: Sequence[Cell]) -> list[str]:
    """For comparing rows that differ only in spacing."""
    return ["".join(text.split()) for text in texts(row)]
