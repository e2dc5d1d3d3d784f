"""Keeps the index of names in step with the triples and aliases."""

from collections.abc import Collection, Iterable

from apps.domains.models import Domain
from apps.graph.models import Name
from wenqu.graph import store
from wenqu.graph.files.batch import MAX_INDEXED
from wenqu.graph.names import alias_relations, object_names, subject_names, triple_names
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

CHUNK = 500


def file_names(domain: Domain, triples: Iterable[Triple]) -> None:
    _save(domain, triple_names(triples, Pack(domain.language)))


def refile(domain: Domain, nodes: Collection[str]) -> None:
    """Files each node afresh, or not at all if no triple has it any more."""
    pack, ordered = Pack(domain.language), sorted(nodes)
    for at in range(0, len(ordered), CHUNK):
        some = ordered[at : at + CHUNK]
        about = domain.triples.filter(subject__in=some)
        subjects = set(about.values_list("subject", flat=True).distinct())
        objects = set(domain.triples.ending_at(some).values_list("target", flat=True).distinct())
        aliases = domain.aliases.filter(entity__in=subjects | objects).values_list("entity", "name")
        names = triple_names(about.filter(relation__in=alias_relations(pack)).facts(), pack)
        names = names.union(
            *(subject_names(subject, subject, pack) for subject in subjects),
            *(subject_names(entity, alias, pack) for entity, alias in aliases),
            *(object_names(value, pack) for value in objects & set(some)),
        )
        domain.graph_names.filter(node__in=some).delete()
        _save(domain, names)


def _save(domain: Domain, names: Iterable[store.Name]) -> None:
    rows = [
        Name(domain_id=domain.pk, key=name.key, spelling=name.spelling, node=name.node)
        for name in names
        if len(name.node) <= MAX_INDEXED
    ]
    Name.objects.bulk_create(rows, ignore_conflicts=True)
