"""What a spreadsheet makes of a CSV cell, and what it leaves in one that it has spoiled."""

import re

# An error, a column too narrow to show its cell, or a long number cut to its first digits.
_SPOILED = r"(?:#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|N/A|#{4,})|\d(?:[.,]\d+)?E\+[1-9]\d)\Z"
SPOILED = re.compile(_SPOILED)
# A cell that starts with one of these signs is taken for a formula. Text that already has
# apostrophes before the sign gets one more, so the guard can be undone.
RISKY = re.compile(rf"'*\s*(?:[=+\-@＝＋－＠]|{_SPOILED})")
NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
# How other programs keep the zeros of 007.
KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def guarded(cell: str) -> str:
    return f"'{cell}" if RISKY.match(cell) and not NEGATIVE.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    if not cell.startswith(("'", "=")):
        return cell
    if kept := KEPT_AS_TEXT.fullmatch(cell):
        return kept[1]
    return cell.removeprefix("'") if RISKY.match(cell) else cell
