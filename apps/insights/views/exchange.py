from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from apps.bank.actions.edit import Conflict
from apps.chat.models import Exchange
from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.insights.actions.checks import check_from, save_check
from apps.insights.actions.correct import correct, entry_asking, whole_question
from apps.insights.explanation import readings, reasons, steps
from apps.insights.forms import CorrectionForm
from apps.insights.log import conversation_around


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: HttpRequest, domain: Domain, pk: UUID) -> HttpResponse:
    exchange = get_object_or_404(domain.exchanges, pk=pk)
    question = whole_question(exchange)
    entry = entry_asking(domain, question)
    said = exchange.reply.get("answer", "") if exchange.reply.get("answered") else ""
    initial = {"question": question, "answer": entry.answer if entry else said}
    form = CorrectionForm(
        request.POST or None, initial=initial | {"seen": entry.revision if entry else 0}
    )
    if form.is_valid() and _corrected(request, exchange, form):
        return redirect("exchange", domain.slug, pk)
    read = readings(exchange)
    context = {
        "domain": domain,
        "exchange": exchange,
        "form": form,
        "entry": entry,
        "served": domain.entries.filter(pk=exchange.trace.get("entry")).first(),
        "reasons": reasons(exchange),
        "steps": steps(exchange),
        "readings": read,
        "scores": list(read[0].scores) if read else [],
        "turns": conversation_around(exchange),
    }
    return render(request, "insights/exchange.html", context)


def _corrected(request: HttpRequest, exchange: Exchange, form: CorrectionForm) -> bool:
    given = form.cleaned_data
    try:
        with transaction.atomic():
            seen = given["seen"] or 0
            entry = correct(exchange, given["question"], given["answer"], seen, request.user)
            if given["as_check"]:
                save_check(exchange.domain, entry.question, entry.answer)
    except ValidationError as error:
        form.add_error(None, error)
    except Conflict as conflict:
        warning = _("The bank now answers this with “%(answer)s”. Publish again to replace that.")
        form.add_error(None, warning % {"answer": conflict.entry.answer})
        form.data = {**request.POST.dict(), "seen": conflict.entry.revision}
    else:
        messages.success(request, _("Published. The next person to ask gets this answer."))
    return not form.errors


@for_editors
@require_POST
def keep(request: HttpRequest, domain: Domain, pk: UUID) -> HttpResponse:
    try:
        check_from(get_object_or_404(domain.exchanges, pk=pk))
        messages.success(request, _("It is now a check question."))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("exchange", domain.slug, pk)
