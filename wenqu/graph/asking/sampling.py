"""Finds subgraphs that are worth a question."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from wenqu.graph.asking.form import ANSWER, Edge, Extreme, Form, Subgraph, Unknown
from wenqu.graph.asking.kinds import THING, kind_between, kind_of
from wenqu.graph.asking.magnitudes import DATE, magnitude
from wenqu.graph.asking.names import askable, gives_away, rules
from wenqu.graph.asking.referents import noun_of
from wenqu.graph.asking.running import run
from wenqu.graph.triple import Triple
from wenqu.graph.words import worded
from wenqu.packs import Pack

OTHER = Unknown("y")
MOST_ANSWERS, MOST_MEMBERS, LONGEST_NAME = 5, 200, 24
# These bound the work on a large graph, and on one with a subject that has most of its triples.
MOST_TRIED, MOST_RELATIONS = 20_000, 50

# A form, and the subjects whose triples decide its answer.
Found = tuple[Form, list[str]] | None


def sample_subgraphs(
    triples: Iterable[Triple], limit: int, pack: Pack, seed: int = 0
) -> list[Subgraph]:
    """The shapes take turns, so that each has its share while the graph has any left."""
    sampler, found = _Sampler(triples, pack, random.Random(seed)), list[Subgraph]()
    streams = [sampler.stream(shape, find) for shape, find in sampler.shapes.items()]
    while len(found) < limit and (turn := [s for own in streams for s in islice(own, 1)]):
        found += turn
    return found[:limit]


class _Sampler:
    def __init__(self, triples: Iterable[Triple], pack: Pack, chance: random.Random) -> None:
        self._pack, self._chance, self._triples = pack, chance, list(triples)
        self._about: dict[str, list[Triple]] = defaultdict(list)
        self._holders: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._into: dict[str, dict[str, None]] = defaultdict(dict)
        self._stated: dict[tuple[str, str], list[Triple]] = defaultdict(list)
        for triple in self._triples:
            if len(self._about[triple.subject]) < MOST_RELATIONS:
                self._about[triple.subject].append(triple)
            self._into[triple.object][triple.relation] = None
            self._stated[triple.subject, triple.relation].append(triple)
            self._holders[triple.relation, triple.object].append(triple.subject)
        chance.shuffle(self._triples)
        self.shapes = {
            "hops": self._hops,
            "intersection": self._intersection,
            "count": self._count,
            "comparison": self._comparison,
            "superlative": self._superlative,
        }

    def stream(self, shape: str, find: Callable[[Triple], Found]) -> Iterator[Subgraph]:
        seen = set()
        for triple in self._triples[:MOST_TRIED]:
            if (found := find(triple)) and found[0] not in seen:
                form, subjects = found
                seen.add(form)
                keys = dict.fromkeys(product(subjects, sorted(form.relations)))
                near = [t for key in keys for t in self._stated.get(key, ())]
                subgraph = run(form, near, self._pack)
                kind = self._kind(form.among or subgraph.answers)
                if self._worth_asking(subgraph := replace(subgraph, shape=shape, kind=kind)):
                    yield subgraph

    def _kind(self, names: Sequence[str]) -> str:
        """The one that they all have, if they do."""
        kinds = {
            kind_between(self._into.get(name, ()), self._relations(name), self._pack)
            for name in names
        }
        return kinds.pop() if len(kinds) == 1 and THING not in kinds else ""

    def _relations(self, subject: str) -> list[str]:
        return [triple.relation for triple in self._about.get(subject, ())]

    def _worth_asking(self, subgraph: Subgraph) -> bool:
        form, answers = subgraph.form, subgraph.answers
        if not all(askable(triple, self._pack) for triple in subgraph.triples):
            return False
        if form.aggregate and form.edges[0].subject == ANSWER:
            # A school, a newspaper and an island in one city are not worth counting together.
            noun = noun_of(ANSWER, subgraph, self._pack)
            return noun.word not in rules(self._pack)["sampling"]["vague_nouns"]
        if form.aggregate or form.among:
            return True
        given = gives_away(" ".join(form.names), answers, self._pack)
        return len(answers) <= MOST_ANSWERS and not given

    def _objects(self, subject: str, relation: str) -> list[Triple]:
        return self._stated.get((subject, relation), [])

    def _is(self, what: str, triple: Triple) -> bool:
        return bool(
            re.search(rules(self._pack)["sampling"][what], worded(triple.relation, self._pack))
        )

    def _names_a_thing(self, triple: Triple) -> bool:
        if len(triple.object) > LONGEST_NAME or self._is("alias", triple):
            return False
        return kind_of(triple.relation, [triple.object], self._pack) not in ("time", "number")

    def _members(self, triple: Triple, least: int) -> list[str]:
        """Those that share the triple's relation and object, if that makes a group."""
        members = self._holders[triple.relation, triple.object]
        sized = least <= len(members) <= MOST_MEMBERS
        return members if sized and self._names_a_thing(triple) else []

    def _hops(self, first: Triple) -> Found:
        onward = [t for t in self._about.get(first.object, ()) if t.object != first.subject]
        if not onward or not self._names_a_thing(first) or self._is("attribute", first):
            return None
        if len(self._objects(first.subject, first.relation)) > 1:
            return None  # 他的学校 would not say which.
        second = self._chance.choice(onward)
        if len(self._objects(second.subject, second.relation)) > MOST_ANSWERS:
            return None
        edges = (Edge(first.subject, first.relation, OTHER), Edge(OTHER, second.relation, ANSWER))
        return Form(edges), [first.subject, first.object]

    def _intersection(self, first: Triple) -> Found:
        if not (members := self._members(first, 2)):
            return None
        second = self._chance.choice(self._about[first.subject])
        one, other = set(members), set(self._members(second, 2))
        if second.relation == first.relation or one <= other or other <= one:
            return None  # One condition would do.
        pair = sorted((t.relation, t.object) for t in (first, second))
        return Form(tuple(Edge(ANSWER, *condition) for condition in pair)), members

    def _count(self, triple: Triple) -> Found:
        if self._is("attribute", triple) or not self._names_a_thing(triple):
            return None
        if 3 <= len(self._objects(triple.subject, triple.relation)) <= MOST_MEMBERS:
            edge, subjects = Edge(triple.subject, triple.relation, ANSWER), [triple.subject]
        else:
            edge, subjects = Edge(ANSWER, triple.relation, triple.object), self._members(triple, 3)
        return (Form((edge,), aggregate="count"), subjects) if subjects else None

    def _comparison(self, triple: Triple) -> Found:
        """Two that have something in common, so that they are of one sort."""
        if not (members := self._members(triple, 2)):
            return None
        pair = sorted({triple.subject, self._chance.choice(members)})
        form = self._ranked(pair) if len(pair) == 2 else None
        return (replace(form, among=tuple(pair)), pair) if form else None

    def _superlative(self, triple: Triple) -> Found:
        members = self._members(triple, 3)
        if not members or members[0] != triple.subject or not (form := self._ranked(members)):
            return None
        edges = (Edge(ANSWER, triple.relation, triple.object), *form.edges)
        return replace(form, edges=edges), members

    def _ranked(self, members: list[str]) -> Form | None:
        """By a relation of which each has one value, all in one unit, with a clear winner."""
        own = [t for t in self._about[members[0]] if not self._is("unordered", t)]
        largest = self._chance.random() < 0.5
        for triple in self._chance.sample(own, len(own)):
            if magnitude(triple.object, self._pack) and self._decides(triple, members, largest):
                edge = Edge(ANSWER, triple.relation, OTHER)
                return Form((edge,), extreme=Extreme(OTHER, largest))
        return None

    def _decides(self, triple: Triple, members: list[str], largest: bool) -> bool:
        values = [self._objects(member, triple.relation) for member in members]
        sizes = [
            m for own in values if len(own) == 1 and (m := magnitude(own[0].object, self._pack))
        ]
        if len(sizes) < len(members) or len({size.unit for size in sizes}) > 1:
            return False
        (first, unit), (second, _) = sorted(sizes, reverse=largest)[:2]
        # 1921 may be before or after April 1921.
        return int(first) != int(second) if unit == DATE else first != second
