"""Following paths through the graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wenqu.graph.answering.entities import MOST_ROWS, Entity, resolve
from wenqu.graph.answering.path import Path, Step
from wenqu.graph.names import members, spelling
from wenqu.graph.store import Graph
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

MOST_VALUES = 500
MOST_RELATIONS = 24
MOST_MIDDLES = 50


@dataclass(frozen=True)
class Walk:
    """A path taken from one entity or two. `found` has each value with the triples behind it."""

    path: Path
    starts: tuple[Entity, ...]
    found: dict[str, tuple[Triple, ...]]
    complete: bool = True

    @property
    def triples(self) -> list[Triple]:
        return list(dict.fromkeys(triple for proof in self.found.values() for triple in proof))

    @property
    def sample(self) -> str:
        value, proof = next(iter(self.found.items()))
        return value if self.path.steps[-1].backward or self.path.other else proof[-1].object


@dataclass(frozen=True)
class Walker:
    graph: Graph
    pack: Pack

    def steps_from(self, entities: Sequence[Entity]) -> list[Step]:
        forward = dict.fromkeys(fact.relation for entity in entities for fact in entity.facts)
        nodes = {node for entity in entities for node in entity.nodes}
        backward = self.graph.relations_to(nodes, MOST_RELATIONS)
        return [*map(Step, forward), *(Step(relation, True) for relation in backward)]

    def one_hop(self, start: Entity, step: Step) -> Walk:
        pairs = list(self._take(start, step))
        found = _gather((value, (triple,)) for value, triple in pairs[:MOST_VALUES])
        return Walk(Path((step,)), (start,), found, len(pairs) <= MOST_VALUES)

    def middles(self, walk: Walk) -> dict[str, Entity]:
        """Where a second hop may begin. From too many there is no short, whole answer."""
        is_few = walk.complete and len(walk.found) <= MOST_MIDDLES
        return resolve(walk.found, self.graph, self.pack) if is_few else {}

    def onward(self, walk: Walk, middles: dict[str, Entity], step: Step) -> Walk:
        pairs = [
            (value, (*walk.found[middle], triple))
            for middle, entity in middles.items()
            for value, triple in self._take(entity, step)
            if triple not in walk.found[middle]
        ]
        path = Path((*walk.path.steps, step))
        return Walk(
            path, walk.starts, _gather(iter(pairs[:MOST_VALUES])), len(pairs) <= MOST_VALUES
        )

    def both(self, one: Walk, other: Walk) -> Walk:
        few, many = sorted((one, other), key=lambda walk: len(walk.found))
        theirs = many.found if many.complete else self._among(few, many)
        proofs = {spelling(value, self.pack): proof for value, proof in theirs.items()}
        found = {
            value: proof + proofs[key]
            for value, proof in few.found.items()
            if (key := spelling(value, self.pack)) in proofs
        }
        path = Path(one.path.steps, other.path.steps[0])
        return Walk(path, one.starts + other.starts, found, few.complete)

    def divides(self, backward: Walk, walk: Walk) -> bool:
        """Whether some of a walk's values have the other walk's relation, but to something else."""
        relation, nodes = backward.path.steps[0].relation, backward.starts[0].nodes
        facts = [t for t in self.graph.by_subject(walk.found, MOST_ROWS) if t.relation == relation]
        return bool({t.subject for t in facts} - {t.subject for t in facts if t.object in nodes})

    def _among(self, few: Walk, many: Walk) -> dict[str, tuple[Triple, ...]]:
        """`many` was cut short, so each of the few is asked whether it belongs there."""
        relation, nodes = many.path.steps[0].relation, many.starts[0].nodes
        facts = self.graph.by_subject(few.found, MOST_ROWS * 10)
        return {t.subject: (t,) for t in facts if t.relation == relation and t.object in nodes}

    def _take(self, start: Entity, step: Step) -> Iterator[tuple[str, Triple]]:
        if step.backward:
            for triple in self.graph.by_object(start.nodes, step.relation, MOST_VALUES + 1):
                yield triple.subject, triple
            return
        for triple in start.facts:
            if triple.relation == step.relation:
                yield from ((value, triple) for value in members(triple.object, self.pack))


def _gather(pairs: Iterator[tuple[str, tuple[Triple, ...]]]) -> dict[str, tuple[Triple, ...]]:
    found: dict[str, tuple[Triple, ...]] = defaultdict(tuple)
    for value, proof in pairs:
        found[value] += proof
    return dict(found)
