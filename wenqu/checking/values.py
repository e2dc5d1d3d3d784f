"""Amounts as values: 十五日 is 15天, and 1.10m is 1100mm."""

import re
from dataclasses import dataclass, field
from functools import cache

from wenqu.packs import Pack
from wenqu.text.normalise import to_digits
from wenqu.text.phrases import Span


@dataclass(frozen=True)
class Value:
    kind: str
    size: float
    span: Span = field(compare=False)


def values_in(folded: str, pack: Pack) -> list[Value]:
    rules = pack.rules("checking")["values"]
    text = re.sub(rules["not_amount"], lambda found: "_" * len(found[0]), folded)
    pattern, units = _grammar(pack)
    values = []
    for found in pattern.finditer(text):
        kind, worth = units[found["sign"] or found["unit"] or "%"]
        if (number := _number(found["number"] or found["share"], pack)) is not None:
            size = number * rules["scales"].get(found["scale"], 1) * worth
            values.append(Value(kind, round(size, 6), found.span()))
    return values


def differing(one: list[Value], other: list[Value]) -> tuple[list[Value], list[Value]]:
    """The values that each has and the other lacks, of the kinds in which both have such."""
    own, theirs = [v for v in one if v not in other], [v for v in other if v not in one]
    kinds = {value.kind for value in own} & {value.kind for value in theirs}
    return [v for v in own if v.kind in kinds], [v for v in theirs if v.kind in kinds]


def without(folded: str, values: list[Value]) -> str:
    for value in reversed(values):
        folded = f"{folded[: value.span[0]]} {folded[value.span[1] :]}"
    return folded


def _number(text: str, pack: Pack) -> float | None:
    digits = text.replace(",", "") if text[0].isdecimal() else to_digits(text, pack)
    try:
        return float(digits)
    except ValueError:
        return None


@cache
def _grammar(pack: Pack) -> tuple[re.Pattern[str], dict[str, tuple[str, float]]]:
    rules = pack.rules("checking")["values"]
    units = {
        unit: (kind, worth) for kind, own in rules["units"].items() for unit, worth in own.items()
    }
    names = "|".join(map(re.escape, sorted(units, key=len, reverse=True)))
    scales = "|".join(rules["scales"])
    amount = rf"(?P<sign>{rules['signs']})?(?P<number>{rules['number']})(?: ?(?P<scale>{scales}))?"
    unit = rf"(?(sign)|(?(scale)| ?){rules['counter']}(?P<unit>{names})(?![a-z]))"
    share = rf"{rules['percent']}(?P<share>{pack.rules('checking')['digit']}{{1,5}})"
    return re.compile(rf"{share}|{amount}{unit}"), units
