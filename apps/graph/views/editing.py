from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.graph.actions import entities
from apps.graph.actions.triples import add_triple, change_triple, delete_triples
from apps.graph.forms import TripleForm
from apps.graph.listings import neighbours
from apps.graph.views.links import entity_url, text
from wenqu.graph.files.batch import tidy


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest, domain: Domain, pk: int | None = None) -> HttpResponse:
    """Adds a triple or, given `pk`, changes one."""
    is_sent = request.method == "POST"
    row = get_object_or_404(domain.triples, pk=pk) if pk is not None and not is_sent else None
    initial = vars(row.fact) if row else {"subject": text(request.GET)}
    form = TripleForm(request.POST if is_sent else None, initial=initial)
    if form.is_valid():
        try:
            if pk is None:
                add_triple(domain, form.triple, request.user)
            else:
                change_triple(domain, pk, form.triple, request.user)
            messages.success(request, _("Saved."))
            return redirect(entity_url(domain, tidy(form.triple.subject)))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "graph/triple.html", {"domain": domain, "form": form, "pk": pk})


@for_editors
@require_POST
def remove(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    row = get_object_or_404(domain.triples, pk=pk)
    delete_triples(domain, domain.triples.filter(pk=pk), request.user)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": row})
    if domain.triples.filter(subject=row.subject).exists():
        return redirect(entity_url(domain, row.subject))
    return redirect("graph", domain.slug)


@for_editors
@require_POST
def add_alias(request: HttpRequest, domain: Domain) -> HttpResponse:
    neighbours(domain, name := text(request.POST))
    try:
        entities.add_alias(domain, name, text(request.POST, "alias"), request.user)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(entity_url(domain, name))


@for_editors
@require_POST
def remove_alias(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    alias = get_object_or_404(domain.aliases, pk=pk)
    entities.remove_alias(alias)
    return redirect(entity_url(domain, alias.entity))


@for_editors
@require_POST
def merge(request: HttpRequest, domain: Domain) -> HttpResponse:
    neighbours(domain, name := text(request.POST))
    try:
        name = entities.merge(domain, name, text(request.POST, "into"), request.user)
        messages.success(request, _("Saved."))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(entity_url(domain, name))
