"""The review screen. Its script posts here and gets back the rows that changed."""

import re
from datetime import UTC, datetime, timedelta

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.bank.actions.edit import move_all
from apps.bank.forms import ALL, DOUBTED, SHELVES, EntryForm, FilterForm
from apps.bank.models import Status
from apps.bank.views.entry import save
from apps.bank.views.parameters import number
from apps.domains.access import for_reviewers
from apps.domains.models import Domain
from apps.jobs.board import Board, board_of
from wenqu.sheets import SUFFIXES

ROWS = 100
NEWS = timedelta(minutes=5)


@for_reviewers
@require_safe
def screen(request: HttpRequest, domain: Domain) -> HttpResponse:
    as_of, form = timezone.now(), FilterForm(domain, request.GET)
    matching, shelf = form.matching(), form.shelf(Status.DRAFT)
    counts = matching.aggregate(**{str(n): Count("pk", filter=q) for n, q in SHELVES.items()})
    labels = {**dict(Status.choices), DOUBTED: _("Source changed"), ALL: _("All")}
    skip = min(number(request.GET.get("skip")), max(counts[shelf] - 1, 0))
    context = {
        "domain": domain,
        "form": form,
        "shelf": shelf,
        "shelves": [(name, labels[name], counts[name]) for name in SHELVES],
        "entries": matching.filter(SHELVES[shelf]).select_related("passage")[skip : skip + ROWS],
        "count": counts[shelf],
        "skip": skip,
        "earlier": max(skip - ROWS, 0),
        "later": skip + ROWS if skip + ROWS < counts[shelf] else 0,
        "as_of": as_of.isoformat(),
        "is_empty": not domain.entries.exists(),
        "documents": domain.documents.filter(superseded_by=None).order_by("name"),
        "suffixes": ",".join(SUFFIXES),
        "board": _news(domain) if domain.is_editable_by(request.user) else None,
    }
    return render(request, "bank/review.html", context)


@for_reviewers
@require_POST
def move(request: HttpRequest, domain: Domain) -> HttpResponse:
    """`entries` is `id:revision` for each. Without a status, their latest changes are undone."""
    pairs = re.findall(r"(\d{1,18}):(\d{1,9})", request.POST.get("entries", ""))
    seen = {int(pk): int(revision) for pk, revision in pairs[:ROWS]}
    status = _status(request) if "status" in request.POST else None
    outcome = move_all(domain, seen, status, request.user)
    entries = domain.entries.filter(pk__in=seen).select_related("passage")
    rows = [(entry, outcome.refused.get(entry.pk)) for entry in entries]
    return render(request, "bank/rows.html", {"domain": domain, "rows": rows})


@for_reviewers
@require_POST
def edit_row(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    """If it is refused, the editor's text comes back with the entry as it now stands."""
    form = EntryForm(request.POST)
    saved = save(request, domain, form, pk)
    entry = get_object_or_404(domain.entries, pk=pk)
    problem = None if saved else next(iter(form.errors.values()))[0]
    context = {"domain": domain, "entry": entry, "problem": problem}
    return render(request, "bank/row.html", context | {"typed": None if saved else request.POST})


@for_reviewers
@require_POST
def move_matching(request: HttpRequest, domain: Domain) -> HttpResponse:
    """All that the filters in the address matched when the page was shown, and no later one."""
    try:
        as_of = datetime.fromisoformat(request.POST.get("as_of", "")).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise BadRequest from error
    form = FilterForm(domain, request.GET)
    entries = form.matching().filter(SHELVES[form.shelf(Status.DRAFT)], updated_at__lte=as_of)
    status = _status(request)
    if status == Status.PUBLISHED and entries.exclude(doubt="").exists():
        messages.warning(request, _("Entries whose source changed were left for you to read."))
        entries = entries.filter(doubt="")
    outcome = move_all(domain, dict(entries.values_list("pk", "revision")), status, request.user)
    messages.success(request, _("Entries changed: %(count)s.") % {"count": len(outcome.changed)})
    for reason in dict.fromkeys(outcome.refused.values()):
        messages.error(request, _("Some were left as they were: %(reason)s") % {"reason": reason})
    return redirect(f"{reverse('bank', args=[domain.slug])}?{request.GET.urlencode()}")


def _news(domain: Domain) -> Board | None:
    """Jobs that ended a while ago would only push the entries down; the documents page has them."""
    board, since = board_of(domain), timezone.now() - NEWS
    return board if board.active or any(job.touched_at > since for job in board.jobs) else None


def _status(request: HttpRequest) -> Status:
    if request.POST.get("status") not in Status.values:
        raise BadRequest
    return Status(request.POST["status"])
