from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.jobs import actions
from apps.jobs.board import board_of


@for_editors
@require_safe
def board(request: HttpRequest, domain: Domain) -> HttpResponse:
    current = board_of(domain)
    template = "jobs/board.html" if "HX-Request" in request.headers else "jobs/page.html"
    response = render(request, template, {"domain": domain, "board": current})
    if request.GET.get("finished") != str(current.finished):
        response["HX-Trigger"] = "job-finished"
    return response


@for_editors
@require_POST
def cancel(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    actions.cancel(get_object_or_404(domain.jobs, pk=pk))
    return redirect("jobs", domain.slug)


@for_editors
@require_POST
def retry(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    actions.retry(get_object_or_404(domain.jobs, pk=pk))
    return redirect("jobs", domain.slug)


@for_editors
@require_POST
def clear(request: HttpRequest, domain: Domain) -> HttpResponse:
    domain.jobs.ended().delete()
    return redirect("jobs", domain.slug)
