"""What the graph's pages and its API both list."""

from typing import Any

from django.db.models import Count, QuerySet
from django.http import Http404

from apps.domains.models import Domain
from apps.graph.models import TripleQuerySet
from wenqu.graph.names import spelling
from wenqu.packs import Pack


def subjects(domain: Domain, wanted: str) -> QuerySet[Any]:
    """Each `{subject, count}`; if a name is `wanted`, those with a name that holds it."""
    triples = domain.triples.all()
    if wanted:
        spelled = spelling(wanted, Pack(domain.language)) or wanted
        names = domain.graph_names.filter(spelling__contains=spelled)
        triples = triples.filter(subject__in=names.values("node"))
    return triples.values("subject").annotate(count=Count("pk")).order_by("subject")


def commonest(domain: Domain, field: str) -> QuerySet[Any]:
    """The triples' relations or sources, each with its `count`."""
    return domain.triples.values(field).annotate(count=Count("pk")).order_by("-count", field)


def neighbours(domain: Domain, name: str) -> tuple[TripleQuerySet, TripleQuerySet]:
    """The triples from and to an entity. A name that has neither is not found."""
    outgoing, incoming = domain.triples.filter(subject=name), domain.triples.ending_at([name])
    if not (outgoing.exists() or incoming.exists()):
        raise Http404
    return outgoing, incoming
