from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.bank.views.parameters import number
from apps.domains.access import for_editors, for_reviewers
from apps.domains.models import Domain
from apps.graph.actions.candidates import accept, reject, start_extraction
from apps.jobs.board import board_of

A_PAGE = 30


@for_reviewers
@require_safe
def review(request: HttpRequest, domain: Domain) -> HttpResponse:
    waiting = domain.candidates.filter(is_decided=False).order_by("pk")
    page = Paginator(waiting, A_PAGE).get_page(request.GET.get("page"))
    context = {"domain": domain, "page": page, "board": board_of(domain)}
    return render(request, "graph/candidates.html", context)


@for_editors
@require_POST
def find(request: HttpRequest, domain: Domain) -> HttpResponse:
    start_extraction(domain, request.user)
    return redirect("graph-candidates", domain.slug)


@for_reviewers
@require_POST
def decide(request: HttpRequest, domain: Domain) -> HttpResponse:
    ids = [number(value) for value in request.POST.getlist("chosen")]
    if not ids:
        messages.error(request, _("Tick at least one triple first."))
    elif "accept" in request.POST:
        count = accept(domain, ids, request.user)
        messages.success(request, _("Triples added: %(count)s.") % {"count": count})
    else:
        messages.success(request, _("Triples refused: %(count)s.") % {"count": reject(domain, ids)})
    return redirect("graph-candidates", domain.slug)
