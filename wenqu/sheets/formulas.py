"""A spreadsheet takes a CSV cell that starts with one of these for a formula."""

import re

# Text that already has apostrophes before the sign gets one more, so the guard can be undone.
RISKY = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def guarded(cell: str) -> str:
    return f"'{cell}" if RISKY.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if RISKY.match(cell) else cell
