"""A domain's triples, in the shape that the engine asks for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from apps.domains.models import Domain
from wenqu.graph.store import Name
from wenqu.graph.triple import Triple

SAMPLED_ROWS = 200


@dataclass(frozen=True)
class DomainGraph:
    domain: Domain

    def names(self, keys: Collection[str], limit: int) -> Sequence[Name]:
        rows = self.domain.graph_names.filter(key__in=list(keys))
        found = rows.values_list("node", "spelling", "key")[:limit]
        return [Name(key, spelling, node) for node, spelling, key in sorted(found)]

    def by_subject(self, subjects: Collection[str], limit: int) -> Sequence[Triple]:
        return self.domain.triples.filter(subject__in=list(subjects)).facts(limit)

    def by_object(self, objects: Collection[str], relation: str, limit: int) -> Sequence[Triple]:
        return self.domain.triples.ending_at(objects).filter(relation=relation).facts(limit)

    def relations_to(self, objects: Collection[str], limit: int) -> Sequence[str]:
        rows = self.domain.triples.ending_at(objects).values_list("relation", flat=True)
        found = list(rows[:SAMPLED_ROWS])
        if len(found) == SAMPLED_ROWS:
            shortest = sorted(objects, key=len)[:limit]
            found += islice((each for value in shortest for each in self._skipping(value)), limit)
        return sorted(set(found))[:limit]

    def _skipping(self, value: str) -> Iterator[str]:
        """DISTINCT would read every triple that ends at 中国; this reads one for each relation."""
        rows = self.domain.triples.ending_at([value]).order_by("relation")
        last: str | None = ""
        while last := rows.filter(relation__gt=last).values_list("relation", flat=True).first():
            yield last


def open_graph(domain: Domain) -> DomainGraph | None:
    return DomainGraph(domain) if domain.triples.exists() else None
