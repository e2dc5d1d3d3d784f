"""Provinces and cities, as questions and titles name them."""

import re
from functools import cache
from itertools import accumulate

from wenqu.packs import Pack
from wenqu.text.phrases import listed
from wenqu.text.terms import segments


def places_in(folded: str, pack: Pack) -> set[str]:
    """Whole words only: 加上海外 names no Shanghai."""
    return {_spellings(pack)[folded[start:end]] for start, end in place_spans(folded, pack)}


def place_spans(folded: str, pack: Pack) -> list[tuple[int, int]]:
    """The longest name counts: New South Wales is no Wales."""
    edges = [0, *accumulate(map(len, segments(folded, pack)))]
    most = pack.rules("places")["most_segments"]
    spans: list[tuple[int, int]] = []
    for number, start in enumerate(edges):
        ends = [e for e in edges[number + 1 : number + 1 + most] if is_place(folded[start:e], pack)]
        if ends and not (spans and start < spans[-1][1]):
            spans.append((start, ends[-1]))
    return spans


def is_place(word: str, pack: Pack) -> bool:
    return word in _spellings(pack)


def place_of_title(folded: str, pack: Pack) -> str:
    """The place where a local regulation holds; empty for any other document."""
    found = re.match(pack.rules("places")["local_title"], folded)
    if not found:
        return ""
    if pack.rules("places")["any_name_in_title"]:
        return found[1]
    named = places_in(found[1], pack)
    return named.pop() if len(named) == 1 else ""


def province_of(place: str, pack: Pack) -> str:
    return _provinces(pack).get(place, place)


@cache
def _provinces(pack: Pack) -> dict[str, str]:
    provinces = pack.rules("places")["provinces"].items()
    return {name: above for above, cities in provinces for name in (above, *listed(cities))}


@cache
def _spellings(pack: Pack) -> dict[str, str]:
    rules = pack.rules("places")
    names = {name: name for name in _provinces(pack)} | rules["other_names"]
    return {key + suffix: name for key, name in names.items() for suffix in rules["suffixes"]}
