from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.bank.views.parameters import number
from apps.documents.chosen_files import chosen_files
from apps.documents.sheets import download
from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.insights.actions.checks import checks_sheet, import_checks, save_check
from apps.insights.actions.start import start
from apps.insights.forms import CheckForm
from apps.insights.labels import RESULTS
from apps.insights.models import Check
from apps.insights.stamps import stamps_of
from apps.insights.trials import checks_in, history, is_up_to_date
from apps.jobs.models import Job

A_PAGE = 50
REFUSALS_SHOWN = 20


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def checks(request: HttpRequest, domain: Domain) -> HttpResponse:
    form = CheckForm(request.POST or None)
    if _saved(request, domain, form):
        return redirect("checks", domain.slug)
    trials, chosen = list(history(domain)), number(request.GET.get("run"))
    trial = next((each for each in trials if each.pk == chosen), trials[0] if trials else None)
    rows = checks_in(domain, trial, request.GET.get("show", ""))
    shelves = [(shelf, name, getattr(trial, shelf, 0)) for shelf, name in RESULTS.items()]
    count = domain.checks.count()
    context = {
        "domain": domain,
        "form": form,
        "trial": trial,
        "trials": trials,
        "count": count,
        "shelves": [(None, pgettext("filter", "All"), count), *shelves],
        "page": Paginator(rows, A_PAGE).get_page(request.GET.get("page")),
        "is_up_to_date": is_up_to_date(domain, stamps_of(domain)),
        "job": domain.jobs.filter(kind=Job.Kind.CHECK).last(),
    }
    return render(request, "insights/checks.html", context)


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    check = get_object_or_404(domain.checks, pk=pk)
    initial = {"question": check.question, "expected": check.expected}
    form = CheckForm(request.POST or None, initial=initial)
    if _saved(request, domain, form, check):
        return redirect("checks", domain.slug)
    return render(request, "insights/check.html", {"domain": domain, "form": form, "check": check})


def _saved(
    request: HttpRequest, domain: Domain, form: CheckForm, check: Check | None = None
) -> bool:
    if not form.is_valid():
        return False
    try:
        save_check(domain, check=check, **form.cleaned_data)
    except ValidationError as error:
        form.add_error(None, error.messages[0])
        return False
    messages.success(request, _("Saved."))
    return True


@for_editors
@require_POST
def delete(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    get_object_or_404(domain.checks, pk=pk).delete()
    return redirect("checks", domain.slug)


@for_editors
@require_POST
def run(request: HttpRequest, domain: Domain) -> HttpResponse:
    if domain.checks.exists():
        start(domain, Job.Kind.CHECK, request.user)
    return redirect("checks", domain.slug)


@for_editors
@require_POST
def import_sheet(request: HttpRequest, domain: Domain) -> HttpResponse:
    try:
        outcome = import_checks(domain, chosen_files(request, "sheet")[0])
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("checks", domain.slug)
    counts = {"saved": outcome.saved, "refused": len(outcome.refused)}
    messages.info(request, _("Checks imported: %(saved)s. Rows left out: %(refused)s.") % counts)
    for place, reason in outcome.refused[:REFUSALS_SHOWN]:
        messages.warning(request, _("Row %(row)s: %(reason)s") % {"row": place, "reason": reason})
    return redirect("checks", domain.slug)


@for_editors
@require_safe
def export(request: HttpRequest, domain: Domain, suffix: str) -> FileResponse:
    return download(checks_sheet(domain), f"{domain.slug}-checks", suffix)
