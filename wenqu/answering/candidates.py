"""Finding passages, reading them, and weighing what they say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wenqu.answering.clauses import is_commentary
from wenqu.answering.library import Library, Source
from wenqu.answering.scope import Scope
from wenqu.packs import Pack
from wenqu.reading.reader import Reader, Reading
from wenqu.runtime.model import on_all_cores
from wenqu.search.index import Hit

SEARCHED = 60
# What naming a document adds to its hits' scores, which lie between 0 and 4.
NAMED_IN_SEARCH = 0.4
# Preferences between sources that both answer, in log-odds: the one asked about, then the one in
# force, then the more general, and a rule before a comment on it.
NAMED, SUPERSEDED, LOCAL, COMMENTARY = 2.0, -4.0, -0.7, -1.5

Features = Mapping[str, float]


@dataclass(frozen=True)
class Candidate:
    source: Source
    reading: Reading
    features: Features
    # The log-odds that it is right, and what the asker's choice of sources adds to that.
    odds: float
    preference: float

    @property
    def rank(self) -> float:
        return self.odds + self.preference

    @property
    def short_answer(self) -> str:
        return self.source.passage.text[slice(*self.reading.span)]


def search(scope: Scope, library: Library, pack: Pack) -> list[tuple[Hit, Source]]:
    hits = library.index.search(scope.rest, SEARCHED, scope.allowed)
    sources = {source.id: source for source in library.sources([hit.id for hit in hits])}
    found = [
        (h, sources[h.id]) for h in hits if h.id in sources and scope.admits(sources[h.id], pack)
    ]
    return sorted(
        found,
        key=lambda pair: -pair[0].score - NAMED_IN_SEARCH * (pair[1].document.id in scope.named),
    )


def read_all(
    found: Sequence[tuple[Hit, Source]], scope: Scope, reader: Reader, pack: Pack
) -> list[Candidate]:
    def read(pair: tuple[Hit, Source]) -> Candidate:
        hit, source = pair
        reading = reader.read(scope.asked_of(source, pack), source.context, source.passage.text)
        features = {
            "score": reading.score,
            "span": reading.span_odds,
            "words": hit.words,
            "meaning": hit.meaning,
            "span_certainty": math.log(max(reading.span_certainty, 1e-3)),
            "kind_certainty": math.log(max(reading.kind_certainty, 1e-3)),
        }
        odds = weigh(features, pack.rules("calibration")["ranking"])
        return Candidate(source, reading, features, odds, _preference(source, scope, pack))

    # Longest first, so that the cores finish together.
    ordered = sorted(found, key=lambda pair: -len(pair[1].passage.text))
    return [candidate for candidate in on_all_cores(read, ordered) if candidate.short_answer]


def weigh(features: Features, weights: Mapping[str, float]) -> float:
    return weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in features.items())


def _preference(source: Source, scope: Scope, pack: Pack) -> float:
    document = source.document
    where = NAMED if document.id in scope.named else LOCAL * (document.id in scope.local)
    return where + SUPERSEDED * document.superseded + COMMENTARY * is_commentary(source, pack)
