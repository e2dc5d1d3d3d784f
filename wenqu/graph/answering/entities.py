"""From a name to the things that bear it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wenqu.graph.names import members, spelling, spellings
from wenqu.graph.store import Graph, Name
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

MOST_ROWS = 2000
MOST_NAMESAKES = 8


@dataclass(frozen=True)
class Entity:
    """`facts` are the triples about it; `nodes` are the objects that name it, lists included."""

    label: str
    facts: tuple[Triple, ...]
    nodes: frozenset[str]


def entities_of(names: Sequence[Name], graph: Graph, pack: Pack) -> list[Entity]:
    """One for each subject among `names`. A name that is only ever an object makes one too."""
    facts = _facts({name.node for name in names}, graph, pack)
    labels = [triples[0].subject for triples in facts.values()][:MOST_NAMESAKES]
    labels = labels or [_label(names[0], pack)]
    keys = {key for label in labels for key in spellings(label, pack)}
    known = [*names, *graph.names(keys, MOST_ROWS)]
    entities = []
    for label in labels:
        own = {*spellings(label, pack), *(name.spelling for name in names)}
        nodes = {n.node for n in known if spelling(_label(n, pack), pack) in own}
        nodes |= set() if facts else {name.node for name in names}
        about = facts.get(spelling(label, pack), [])
        entities.append(Entity(label, tuple(about), frozenset({label, *nodes})))
    return entities


def resolve(values: Collection[str], graph: Graph, pack: Pack) -> dict[str, Entity]:
    """What each value names. A value that could be several things is left without facts."""
    keys = {value: spelling(value, pack) for value in values}
    nodes = defaultdict(set)
    for name in graph.names(set(keys.values()), MOST_ROWS):
        nodes[name.key].add(name.node)
    facts = _facts(set().union(*nodes.values()), graph, pack)
    resolved = {}
    for value, key in keys.items():
        bearers = {key} if key in facts else {spelling(n, pack) for n in nodes[key]} & set(facts)
        about = facts[bearers.pop()] if len(bearers) == 1 else []
        label = about[0].subject if about else value
        resolved[value] = Entity(label, tuple(about), frozenset({label, value, *nodes[key]}))
    return resolved


def _facts(nodes: Collection[str], graph: Graph, pack: Pack) -> dict[str, list[Triple]]:
    facts = defaultdict(list)
    for triple in graph.by_subject(nodes, MOST_ROWS):
        facts[spelling(triple.subject, pack)].append(triple)
    return dict(facts)


def _label(name: Name, pack: Pack) -> str:
    """Of a list, the member that the name stands for."""
    named = (each for each in members(name.node, pack) if name.spelling in spellings(each, pack))
    return next(named, name.node)
