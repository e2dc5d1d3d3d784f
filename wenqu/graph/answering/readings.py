"""Lists the ways in which a question can be read as a path, and has the scorer judge them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import TypeVar

from wenqu.graph.answering.entities import Entity
from wenqu.graph.answering.hints import Hints
from wenqu.graph.answering.linking import Mention
from wenqu.graph.answering.path import masked, shown
from wenqu.graph.answering.typed import Typed
from wenqu.graph.answering.walks import Walk, Walker
from wenqu.graph.store import Graph
from wenqu.graph.words import worded
from wenqu.reading.odds import log_odds
from wenqu.reading.windows import Task
from wenqu.runtime.model import on_all_cores
from wenqu.text.phrases import holds

T = TypeVar("T")
# What a unit of log odds, and a name as long as the whole question, are worth beside a hint.
ODDS_AS_HINT = 0.1
NAME_AS_HINT = 2.0


@dataclass(frozen=True)
class Reading:
    """One path from the names at `mentions`, with a walk for each namesake that has the path."""

    question: str
    mentions: tuple[Mention, ...]
    walks: tuple[Walk, ...]
    # The names that it leaves in the question.
    other_names: tuple[str, ...]
    # Of the question's meaning and its least fitting relation's.
    likeness: float
    odds: float = 0.0


class Search:
    def __init__(self, typed: Typed, named: dict[Mention, list[Entity]], graph: Graph) -> None:
        self._typed, self._pack = typed, typed.pack
        self._walker = Walker(graph, typed.pack)
        self._limits = typed.pack.rules("graph_answering")["search"]
        self._hints = {m: Hints(self._masked(m), typed.pack) for m in named}
        self._named = named

    def readings(self) -> list[Reading]:
        near = self._judge(list(self._one_hop()))
        whole = [r for r in near if not any(self._narrows(other, r) for other in near)]
        likely = [reading for reading in whole if reading.odds > self._limits["hopeless"]]
        if any(reading.odds > self._limits["plain"] for reading in likely):
            return likely
        return likely + self._judge([*self._two_hops(whole), *self._intersections(near)])

    def _narrows(self, other: Reading, reading: Reading) -> bool:
        """Whether another name in the question is true of only some of what a reading finds.

        陈嘉庚创办的中学 must not be answered with everything that he founded.
        """
        walk, rival, mention = reading.walks[0], other.walks[0], other.mentions[0]
        own, step = walk.path.steps[0], rival.path.steps[0]
        name = self._typed.folded[slice(*mention.span)]
        is_relation = holds(worded(own.relation, self._pack), name, self._pack)
        if not step.backward or mention.overlaps(reading.mentions[0]) or is_relation:
            return False
        if not own.backward and len(walk.found) == 1:
            return False
        return self._walker.divides(rival, walk)

    def _one_hop(self) -> Iterator[Reading]:
        steps = [(m, s) for m, found in self._named.items() for s in self._walker.steps_from(found)]
        for mention, step in self._best(
            steps, "one_hop", lambda p: self._hint(p[0], p[1].relation)
        ):
            walks = [self._walker.one_hop(entity, step) for entity in self._named[mention]]
            yield from self._reading((mention,), walks)

    def _two_hops(self, near: list[Reading]) -> Iterator[Reading]:
        firsts = []
        for first in sorted(near, key=self._promise, reverse=True):
            middles = [(walk, self._walker.middles(walk)) for walk in first.walks]
            reached = [entity for _, found in middles for entity in found.values()]
            back = first.walks[0].path.steps[0]
            back = replace(back, backward=not back.backward)
            if steps := [step for step in self._walker.steps_from(reached) if step != back]:
                firsts.append((first, middles, steps))
            if len(firsts) == self._limits["followed"]:
                break
        options = [(first, middles, step) for first, middles, steps in firsts for step in steps]
        for first, middles, step in self._best(
            options,
            "two_hops",
            lambda o: self._promise(o[0]) + self._hint(o[0].mentions[0], o[2].relation),
        ):
            walks = [self._walker.onward(walk, found, step) for walk, found in middles]
            yield from self._reading(first.mentions, walks)

    def _intersections(self, near: list[Reading]) -> Iterator[Reading]:
        options = []
        for one, other in combinations(sorted(near, key=lambda r: r.mentions[0].span), 2):
            if not one.mentions[0].overlaps(other.mentions[0]):
                walks = [self._walker.both(*pair) for pair in product(one.walks, other.walks)]
                promise = self._promise(one) + self._promise(other)
                found = self._reading(one.mentions + other.mentions, walks)
                options += [(promise, reading) for reading in found]
        return (reading for _, reading in self._best(options, "intersections", lambda o: o[0]))

    def _reading(self, mentions: tuple[Mention, ...], walks: list[Walk]) -> list[Reading]:
        arrived = tuple(walk for walk in walks if walk.found)
        if not arrived:
            return []
        # A mere value, such as 英语, is a condition only where things are being picked out.
        picks = any(step.backward for step in arrived[0].path.steps)
        others = [m for m, found in self._named.items() if picks or found[0].facts]
        others = [m for m in others if not any(map(m.overlaps, mentions))]
        names = tuple(self._typed.folded[slice(*other.span)] for other in others)
        likeness = min(map(self._hints[mentions[0]].likeness, arrived[0].path.relations))
        return [Reading(self._masked(*mentions), mentions, arrived, names, likeness)]

    def _judge(self, readings: list[Reading]) -> list[Reading]:
        def judged(reading: Reading) -> Reading:
            walk = reading.walks[0]
            sample = shown(walk.sample, self._pack)
            paths = {walk.path, walk.path.conversed(self._pack)}
            odds = max(
                log_odds(Task.RELATE, reading.question, path.word(self._pack), self._pack, sample)
                for path in paths
            )
            return replace(reading, odds=odds)

        return on_all_cores(judged, readings)

    def _best(self, options: list[T], limit: str, worth: Callable[[T], float]) -> list[T]:
        most = self._limits[limit]
        return options if len(options) <= most else sorted(options, key=worth, reverse=True)[:most]

    def _promise(self, reading: Reading) -> float:
        relation = reading.walks[0].path.steps[0].relation
        return self._hint(reading.mentions[0], relation) + ODDS_AS_HINT * reading.odds

    def _hint(self, mention: Mention, relation: str) -> float:
        share = mention.length / len(self._typed.folded)
        return self._hints[mention](relation) + NAME_AS_HINT * share

    def _masked(self, *mentions: Mention) -> str:
        return masked(self._typed.folded, [mention.span for mention in mentions], self._pack)
