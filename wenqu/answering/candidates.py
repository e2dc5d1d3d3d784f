"""Reading passages, and weighing what they say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from wenqu.answering.clauses import is_commentary
from wenqu.answering.finding import Found, folded_text
from wenqu.answering.library import Source
from wenqu.answering.scope import Scope
from wenqu.answering.verdicts import reconsidered
from wenqu.knowledge.bridging import Link, reworded
from wenqu.packs import Pack
from wenqu.reading.focus import focus
from wenqu.reading.quantities import has_wrong_unit
from wenqu.reading.reader import Reader, Reading
from wenqu.runtime.model import on_all_cores
from wenqu.search.index import Hit
from wenqu.text.normalise import fold

# Preferences between sources that both answer, in log-odds: the one asked about, then the one in
# force, then the more general, and a rule before a comment on it.
NAMED, SUPERSEDED, LOCAL, COMMENTARY = 2.0, -4.0, -0.7, -1.5
WRONG_UNIT = -10.0

Features = Mapping[str, float]


@dataclass(frozen=True)
class Candidate:
    source: Source
    reading: Reading
    features: Features
    # The log-odds that it is right, and what the asker's choice of sources adds to that.
    odds: float
    preference: float
    # False for an amount of the wrong sort, such as days for a fine.
    fits: bool = True

    @property
    def rank(self) -> float:
        return self.odds + self.preference

    @property
    def short_answer(self) -> str:
        return self.source.passage.text[slice(*self.reading.span)]


def read_all(
    found: Found, scope: Scope, pack: Pack, links: Sequence[Link] = (), whole: Found = ()
) -> list[Candidate]:
    """Each passage is asked in its own words, so far as `links` lead to them.

    Of a long passage only the likeliest part is read, unless it is among the `whole`.
    """
    reader, uncut = Reader(pack), {source.id for _, source in whole}

    def read(pair: tuple[Hit, Source]) -> Candidate:
        hit, source = pair
        text = folded_text(source, pack)
        used = [link for link in links if link.leads_into(text)]
        asked = replace(scope, rest=reworded(scope.rest, used)).asked_of(source, pack)
        part = None if source.id in uncut else focus(asked, source.passage.text, pack)
        reading = reader.read(asked, source.context, source.passage.text, part)
        reading = reconsidered(reading, asked, source.passage.text, pack)
        answer = "" if reading.polarity else fold(source.passage.text[slice(*reading.span)], pack)
        features = {
            "score": reading.score,
            "span": reading.span_odds,
            "words": hit.words,
            "meaning": hit.meaning,
            "span_certainty": math.log(max(reading.span_certainty, 1e-3)),
            "kind_certainty": math.log(max(reading.kind_certainty, 1e-3)),
        }
        fits = not has_wrong_unit(asked, answer, pack)
        odds = weigh(features, pack.rules("calibration")["ranking"]) + WRONG_UNIT * (not fits)
        return Candidate(source, reading, features, odds, _preference(source, scope, pack), fits)

    # Longest first, so that the cores finish together.
    ordered = sorted(found, key=lambda pair: -len(pair[1].passage.text))
    return [candidate for candidate in on_all_cores(read, ordered) if candidate.short_answer]


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A preference chooses among sources that answer; it cannot lift one that does not."""
    return sorted(
        candidates, key=lambda c: -(c.rank if c.odds > 0 else c.odds - 100 + c.preference / 2)
    )


def weigh(features: Features, weights: Mapping[str, float]) -> float:
    return weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in features.items())


def _preference(source: Source, scope: Scope, pack: Pack) -> float:
    document = source.document
    where = NAMED if document.id in scope.named else LOCAL * (document.id in scope.local)
    return where + SUPERSEDED * document.superseded + COMMENTARY * is_commentary(source, pack)
