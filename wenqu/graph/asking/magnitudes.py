"""Values that can be put in order: amounts and dates."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from wenqu.graph.asking.names import bare, rules
from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.phrases import gap, join

DATE = "date"


class Magnitude(NamedTuple):
    """A date is year.monthday, so that its whole part is the year."""

    size: Decimal
    unit: str


def magnitude(value: str, pack: Pack) -> Magnitude | None:
    patterns, text = rules(pack)["magnitudes"], fold(bare(value, pack), pack)
    for date in filter(None, (re.fullmatch(pattern, text) for pattern in patterns["dates"])):
        if found := _date(date.groupdict(), patterns.get("months", [])):
            return found
    if amount := re.fullmatch(patterns["amount"], text):
        size = Decimal(amount["number"].replace(",", ""))
        for word in re.findall("|".join(patterns["scales"]), amount["scale"]):
            size *= patterns["scales"][word]
        unit = fold_numbers(f"1{gap(pack)}{amount['unit']}", pack).removeprefix("1").strip()
        return Magnitude(size, amount.groupdict().get("currency") or unit)
    return None


def written(size: Decimal, unit: str, pack: Pack) -> str:
    """To two places at most. A currency's sign comes first."""
    number = f"{size:.2f}".rstrip("0").rstrip(".")
    is_sign = any(unicodedata.category(character) == "Sc" for character in unit)
    return unit + number if is_sign else join([number, unit], pack)


def _date(parts: dict[str, str], months: list[str]) -> Magnitude | None:
    month = parts.get("month") or "0"
    if not month.isdecimal() and month not in months:
        return None
    year = int(parts["year"]) * (-1 if parts.get("before") else 1)
    day = 100 * (int(month) if month.isdecimal() else months.index(month) + 1)
    return Magnitude(year + Decimal(day + int(parts.get("day") or 0)) / 10_000, DATE)
