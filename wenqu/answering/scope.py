"""Where a question says to look: a document, a province, or anywhere."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wenqu.answering.catalogue import by_id, catalogued, filed
from wenqu.answering.library import Document, Source
from wenqu.answering.naming import mentions
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.places import place_of_title, place_spans, places_in, province_of
from wenqu.text.terms import terms

# Marks where a name stood. Folded text has no control characters.
GAP = "\0"


@dataclass(frozen=True)
class Scope:
    """`named` documents are preferred among the `allowed`; `local` ones hold in one place only.

    `rest` is the folded question without the names that narrowed it. `absent` are names of
    documents that the library lacks: only a passage that speaks of them can answer.
    """

    allowed: frozenset[int]
    named: frozenset[int]
    local: frozenset[int]
    rest: str
    absent: tuple[str, ...]

    def asked_of(self, source: Source, pack: Pack) -> str:
        """A local rule never repeats its place, which the reader would take for a mismatch."""
        if source.document.id not in self.named & self.local:
            return self.rest
        placeless = self.rest
        for start, end in reversed(place_spans(self.rest, pack)):
            placeless = placeless[:start] + GAP + placeless[end:]
        return _closed_up(placeless, pack) or self.rest

    def admits(self, source: Source, pack: Pack) -> bool:
        text = fold(source.passage.text, pack).replace(" ", "") if self.absent else ""
        return source.document.id in self.allowed and all(name in text for name in self.absent)


@dataclass(frozen=True)
class _Homes:
    """Documents' ids. `unlisted` are the places that the pack does not know."""

    every: frozenset[int]
    local: frozenset[int]
    by_place: Mapping[str, Sequence[int]]
    unlisted: Sequence[str]


def scope_of(question: str, documents: Sequence[Document], pack: Pack) -> Scope:
    rest = folded = fold(question, pack)
    homes = _homes(documents, pack)
    here, elsewhere = _by_place(folded, homes, pack)
    allowed = homes.every - elsewhere if elsewhere else homes.every
    named: set[int] = set()
    surely: set[int] = set()
    absent = []
    for mention in sorted(mentions(folded, documents, pack), key=lambda m: m.span, reverse=True):
        start, end = mention.span
        meant = mention.documents & here or mention.documents & allowed
        named |= meant
        if mention.sure and meant:
            surely |= meant
            rest = rest[:start] + GAP * (end - start) + rest[end:]
        elif not meant and (mention.sure or mention.documents):
            absent.append(folded[start:end].replace(" ", ""))
    rest = _closed_up(rest, pack) or folded
    return Scope(
        frozenset(surely or allowed), frozenset(named | here), homes.local, rest, tuple(absent)
    )


@lru_cache(maxsize=10_000)
def home_of(document: Document, pack: Pack) -> str:
    return place_of_title(fold(document.title, pack), pack)


@catalogued
def _homes(documents: Sequence[Document], pack: Pack) -> _Homes:
    places = filed(documents, lambda document: filter(None, [home_of(document, pack)]))
    ids = {place: [document.id for document in own] for place, own in places.items()}
    unlisted = [place for place in ids if not places_in(place, pack)]
    return _Homes(frozenset(by_id(documents)), frozenset().union(*ids.values()), ids, unlisted)


def _by_place(folded: str, homes: _Homes, pack: Pack) -> tuple[set[int], frozenset[int]]:
    """The local documents of the places that the question names, and those of other places."""
    places = places_in(folded, pack) if homes.local else set()
    places |= {home for home in homes.unlisted if home in folded}
    if not places:
        return set(), frozenset()
    covering = places | {province_of(place, pack) for place in places}
    here = {id_ for home in covering for id_ in homes.by_place.get(home, ())}
    within = (ids for home, ids in homes.by_place.items() if province_of(home, pack) in places)
    return here, homes.local.difference(here, *within)


def _closed_up(with_gaps: str, pack: Pack) -> str:
    """Empty if nothing is left to search for."""
    rest = with_gaps
    for pattern, replacement in pack.rules("answering")["naming"]["left_over"]:
        rest = re.sub(pattern, replacement, rest)
    return rest if terms(rest, pack) else ""
