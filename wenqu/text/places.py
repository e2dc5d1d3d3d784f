"""Provinces and cities, as questions and titles name them."""

import re
from functools import cache

from wenqu.packs import Pack
from wenqu.text.terms import words


def places_in(folded: str, pack: Pack) -> set[str]:
    """Whole words only: 加上海外 names no Shanghai."""
    spellings = _spellings(pack)
    return {spellings[word] for word in words(folded) if word in spellings}


def is_place(word: str, pack: Pack) -> bool:
    return word in _spellings(pack)


def place_of_title(folded: str, pack: Pack) -> str:
    """The place where a local regulation holds; empty for any other document."""
    found = re.match(pack.rules("places")["local_title"], folded)
    return found[1] if found else ""


def province_of(place: str, pack: Pack) -> str:
    return _provinces(pack).get(place, place)


@cache
def _provinces(pack: Pack) -> dict[str, str]:
    listed = pack.rules("places")["provinces"].items()
    return {name: province for province, cities in listed for name in (province, *cities.split())}


@cache
def _spellings(pack: Pack) -> dict[str, str]:
    suffixes = pack.rules("places")["suffixes"]
    return {name + suffix: name for name in _provinces(pack) for suffix in suffixes}
