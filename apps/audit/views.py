import json

from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from apps.accounts.guards import for_site_admins
from apps.audit.forms import FilterForm
from apps.audit.models import Event
from apps.audit.wording import worded
from apps.documents.sheets import download
from wenqu.sheets.writing import Sheet

A_PAGE = 50
COLUMNS = ("time", "who", "key", "address", "domain", "action", "request", "subject", "changes")


@for_site_admins
@require_safe
def trail(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    page = Paginator(form.events(), A_PAGE).get_page(request.GET.get("page"))
    events = [(event, worded(event)) for event in page]
    return render(request, "audit/trail.html", {"form": form, "page": page, "events": events})


@for_site_admins
@require_safe
def export(request: HttpRequest, suffix: str) -> FileResponse:
    rows = map(_row, FilterForm(request.GET).events().iterator())
    return download(Sheet(COLUMNS, rows), "audit", suffix)


def _row(event: Event) -> list[str]:
    return [
        timezone.localtime(event.at).isoformat(timespec="seconds"),
        event.actor,
        event.key_name,
        event.address or "",
        event.domain_slug,
        event.kind,
        event.request,
        event.subject,
        json.dumps(event.changes, ensure_ascii=False) if event.changes else "",
    ]
