from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.graph.actions import templates
from apps.graph.listings import commonest
from apps.graph.views.links import relation_url, text
from wenqu.graph.asking.templates import SUBJECT, Known
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

A_PAGE = 50
MOST_OBJECTS = 20


@for_editors
@require_safe
def index(request: HttpRequest, domain: Domain) -> HttpResponse:
    page = Paginator(commonest(domain, "relation"), A_PAGE).get_page(request.GET.get("page"))
    rows = templates.with_templates(domain, page)
    return render(request, "graph/templates.html", {"domain": domain, "page": page, "rows": rows})


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: HttpRequest, domain: Domain) -> HttpResponse:
    relation, typed = text(request.GET), text(request.POST, "text")
    example = _example(domain, relation)[0]
    if request.method == "POST":
        try:
            if "unpin" in request.POST:
                templates.unpin(domain, relation)
            else:
                templates.pin(domain, relation, typed, request.user)
            messages.success(request, _("Saved. The next generation rewords untouched drafts."))
            return redirect(relation_url(domain, relation))
        except ValidationError as error:
            messages.error(request, error.messages[0])
    own = {row.is_pinned: row for row in domain.templates.filter(relation=relation)}
    context = {"domain": domain, "example": example, "slot": SUBJECT, "typed": typed}
    context |= {"pinned": own.get(True), "learned": own.get(False)}
    return render(request, "graph/template.html", context)


@for_editors
@require_safe
def written(request: HttpRequest, domain: Domain) -> HttpResponse:
    """Apart from the page, because the model takes a moment."""
    from wenqu.graph.asking.single import templates_for
    from wenqu.runtime.cache import ModelUnavailable

    triples = _example(domain, text(request.GET))
    try:
        found = templates_for(triples, Known(), Pack(domain.language))
    except ModelUnavailable:
        found = []
    context = {"domain": domain, "example": triples[0], "written": found}
    return render(request, "graph/written.html", context)


@for_editors
@require_POST
def learn(request: HttpRequest, domain: Domain) -> HttpResponse:
    count = templates.learn(domain)
    messages.success(request, _("Templates learned: %(count)s.") % {"count": count})
    return redirect("graph-templates", domain.slug)


def _example(domain: Domain, relation: str) -> list[Triple]:
    rows = domain.triples.filter(relation=relation)
    for first in rows.facts(1):
        return rows.filter(subject=first.subject).facts(MOST_OBJECTS)
    raise Http404
