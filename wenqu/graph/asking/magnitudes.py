"""Values that can be put in order: amounts and dates."""

import re
from decimal import Decimal
from typing import NamedTuple

from wenqu.graph.asking.names import bare, rules
from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers

DATE = "date"


class Magnitude(NamedTuple):
    """A date is year.monthday, so that its whole part is the year."""

    size: Decimal
    unit: str


def magnitude(value: str, pack: Pack) -> Magnitude | None:
    patterns, text = rules(pack)["magnitudes"], fold(bare(value, pack), pack)
    if date := re.fullmatch(patterns["date"], text):
        year = int(date["year"]) * (-1 if date["before"] else 1)
        day = 100 * int(date["month"] or 0) + int(date["day"] or 0)
        return Magnitude(year + Decimal(day) / 10_000, DATE)
    if amount := re.fullmatch(patterns["amount"], text):
        size = Decimal(amount["number"].replace(",", ""))
        for word in amount["scale"]:
            size *= patterns["scales"][word]
        return Magnitude(size, fold_numbers(f"1{amount['unit']}", pack)[1:])
    return None
