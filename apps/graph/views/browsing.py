from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.domains.access import for_readers
from apps.domains.models import Domain
from apps.graph.listings import neighbours, subjects
from apps.graph.picture import picture_of
from apps.graph.views.links import text

ENTITIES_A_PAGE = 60
TRIPLES_A_PAGE = 50


@for_readers
@require_safe
def index(request: HttpRequest, domain: Domain) -> HttpResponse:
    wanted = text(request.GET, "q")
    page = Paginator(subjects(domain, wanted), ENTITIES_A_PAGE).get_page(request.GET.get("page"))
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
