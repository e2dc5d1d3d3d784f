"""What the grammar of a question settles before any model is asked. All text is folded."""

import re

from wenqu.packs import Pack
from wenqu.reading.windows import KINDS

POLAR = ("yes", "no")


def possible_kinds(question: str, pack: Pack) -> tuple[str, ...]:
    """The last part that asks anything decides. One that asks in both ways allows every kind."""
    rules = pack.rules("reading")
    for part in reversed(re.split(rules["part_end"], question)):
        is_open, is_polar = (re.search(rules[form], part) for form in ("open", "polar"))
        if is_open and not is_polar:
            return tuple(kind for kind in KINDS if kind not in POLAR)
        if is_polar:
            return (
                KINDS
                if re.search(rules["open"], question) or re.search(rules["wants_more"], part)
                else POLAR
            )
    return KINDS


def stated_polarity(question: str, evidence: str, pack: Pack) -> str | None:
    """For "may I?" without a number to compare, evidence that begins "may" or "must not"."""
    rules = pack.rules("reading")["permission"]
    for polarity in POLAR if re.search(rules["asks"], question) else ():
        if stated := re.match(rules[polarity], evidence):
            is_plain = not re.search(rules["unless"], f"{question} {evidence[stated.end() :]}")
            return polarity if is_plain else None
    return None
