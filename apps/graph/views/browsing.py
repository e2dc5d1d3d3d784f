from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.domains.access import for_readers
from apps.domains.models import Domain
from apps.graph.models import TripleQuerySet
from apps.graph.picture import picture_of
from apps.graph.views.links import text
from wenqu.graph.names import spelling
from wenqu.packs import Pack

ENTITIES_A_PAGE = 60
TRIPLES_A_PAGE = 50


@for_readers
@require_safe
def index(request: HttpRequest, domain: Domain) -> HttpResponse:
    wanted, triples = text(request.GET, "q"), domain.triples.all()
    if wanted:
        spelled = spelling(wanted, Pack(domain.language)) or wanted
        names = domain.graph_names.filter(spelling__contains=spelled)
        triples = triples.filter(subject__in=names.values("node"))
    entities = triples.values("subject").annotate(count=Count("pk")).order_by("subject")
    page = Paginator(entities, ENTITIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"domain": domain, "page": page, "wanted": wanted, "size": domain.triples.count()}
    return render(request, "graph/index.html", context)


@for_readers
@require_safe
def entity(request: HttpRequest, domain: Domain) -> HttpResponse:
    name = text(request.GET)
    outgoing, incoming = neighbours(domain, name)
    both = outgoing.union(incoming).order_by("pk")
    page = Paginator(both, TRIPLES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "domain": domain,
        "name": name,
        "page": page,
        "about": [row for row in page if row.subject == name],
        "towards": [row for row in page if row.subject != name],
        "aliases": domain.aliases.filter(entity=name).order_by("pk"),
        "picture": picture_of(name, incoming.facts(TRIPLES_A_PAGE), outgoing.facts(TRIPLES_A_PAGE)),
    }
    return render(request, "graph/entity.html", context)


def neighbours(domain: Domain, name: str) -> tuple[TripleQuerySet, TripleQuerySet]:
    """The triples from and to an entity. A name that has neither is not found."""
    outgoing, incoming = domain.triples.filter(subject=name), domain.triples.ending_at([name])
    if not (outgoing.exists() or incoming.exists()):
        raise Http404
    return outgoing, incoming
