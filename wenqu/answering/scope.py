"""Where a question says to look: a document, a province, or anywhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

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


def scope_of(question: str, documents: Sequence[Document], pack: Pack) -> Scope:
    rest = folded = fold(question, pack)
    homes = {d.id: home for d in documents if (home := home_of(d, pack))}
    here, elsewhere = _by_place(folded, homes, pack)
    allowed = {document.id for document in documents} - elsewhere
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
        frozenset(surely or allowed), frozenset(named | here), frozenset(homes), rest, tuple(absent)
    )


@lru_cache(maxsize=10_000)
def home_of(document: Document, pack: Pack) -> str:
    return place_of_title(fold(document.title, pack), pack)


def _by_place(folded: str, homes: dict[int, str], pack: Pack) -> tuple[set[int], set[int]]:
    """The local documents of the places that the question names, and those of other places."""
    if not homes:
        return set(), set()
    places = places_in(folded, pack)
    unlisted = {home for home in homes.values() if not places_in(home, pack)}
    places |= {home for home in unlisted if home in folded}
    covering = places | {province_of(place, pack) for place in places}
    here = {id_ for id_, home in homes.items() if home in covering}
    within = {id_ for id_, home in homes.items() if province_of(home, pack) in places}
    return here, homes.keys() - here - within if places else set()


def _closed_up(with_gaps: str, pack: Pack) -> str:
    """Empty if nothing is left to search for."""
    rest = with_gaps
    for pattern, replacement in pack.rules("answering")["naming"]["left_over"]:
        rest = re.sub(pattern, replacement, rest)
    return rest if terms(rest, pack) else ""
