"""One entry: adding it, editing it and reading its history."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from apps.bank.actions import edit
from apps.bank.forms import EntryForm
from apps.bank.models import Entry
from apps.bank.views.parameters import number
from apps.domains.access import for_reviewers
from apps.domains.models import Domain


@for_reviewers
@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, domain: Domain) -> HttpResponse:
    form = EntryForm(request.POST or None)
    if entry := save(request, domain, form):
        messages.success(request, _("“%(question)s” has been added.") % {"question": entry})
        return redirect("entry-add", domain.slug)
    return render(request, "bank/entry.html", {"domain": domain, "form": form})


@for_reviewers
@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    form = EntryForm(request.POST or None)
    if saved := save(request, domain, form, pk):
        messages.success(request, _("Saved."))
        return redirect(saved)
    entry = get_object_or_404(domain.entries, pk=pk)
    revisions = list(entry.revisions.all())
    context = {
        "domain": domain,
        "entry": entry,
        "form": form if form.is_bound else EntryForm.showing(entry),
        "history": list(zip(revisions, [revisions[0], *revisions], strict=False))[::-1],
    }
    return render(request, "bank/entry.html", context)


@for_reviewers
@require_POST
def undo(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    entry = get_object_or_404(domain.entries, pk=pk)
    seen = {pk: number(request.POST.get("revision"))}
    for reason in edit.move_all(domain, seen, None, request.user).refused.values():
        messages.error(request, reason)
    return redirect(entry)


def save(
    request: HttpRequest, domain: Domain, form: EntryForm, pk: int | None = None
) -> Entry | None:
    """The entry, or nothing and the reason among the form's errors."""
    if not form.is_valid():
        return None
    try:
        if pk is None:
            return edit.add(domain, form.change(), request.user)
        return edit.edit(domain, pk, form.seen, form.change(), request.user)
    except ValidationError as error:
        form.add_error(None, error)
    except edit.Conflict as conflict:
        advice = _("Compare the two versions; saving again will replace theirs with yours.")
        form.add_error(None, f"{conflict} {advice}")
    return None
