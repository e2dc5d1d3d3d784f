"""A graph held in memory, for using the engine without a database."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from wenqu.graph.names import subject_names, triple_names
from wenqu.graph.store import Name
from wenqu.graph.triple import Triple
from wenqu.packs import Pack


class MemoryGraph:
    """`aliases` are pairs of an entity and another name for it."""

    def __init__(
        self, triples: Iterable[Triple], pack: Pack, aliases: Iterable[tuple[str, str]] = ()
    ) -> None:
        self._names: dict[str, list[Name]] = defaultdict(list)
        self._from: dict[str, list[Triple]] = defaultdict(list)
        self._to: dict[str, dict[str, list[Triple]]] = defaultdict(lambda: defaultdict(list))
        names = {name for entity, alias in aliases for name in subject_names(entity, alias, pack)}
        for triple in triples:
            self._from[triple.subject].append(triple)
            self._to[triple.object][triple.relation].append(triple)
        names |= triple_names((t for about in self._from.values() for t in about), pack)
        for name in sorted(names, key=lambda name: (name.node, name.spelling)):
            self._names[name.key].append(name)

    def names(self, keys: Collection[str], limit: int) -> Sequence[Name]:
        return list(islice((n for key in sorted(keys) for n in self._names.get(key, ())), limit))

    def by_subject(self, subjects: Collection[str], limit: int) -> Sequence[Triple]:
        return list(islice((t for s in sorted(subjects) for t in self._from.get(s, ())), limit))

    def by_object(self, objects: Collection[str], relation: str, limit: int) -> Sequence[Triple]:
        found = (t for o in sorted(objects) for t in self._to.get(o, {}).get(relation, ()))
        return list(islice(found, limit))

    def relations_to(self, objects: Collection[str], limit: int) -> Sequence[str]:
        return sorted({relation for o in objects for relation in self._to.get(o, ())})[:limit]
