from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.insights.caution import Trade, caution_of, levels_of, set_caution, trades, usual_caution
from apps.insights.charts import Chart, Series
from apps.insights.forms import CautionForm
from apps.insights.stamps import stamps_of
from apps.insights.templatetags.insights import percent
from apps.insights.trials import finished

# With fewer checks, one of them moves a share by more than three points.
ENOUGH_CHECKS = 30


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def caution(request: HttpRequest, domain: Domain) -> HttpResponse:
    form = CautionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        set_caution(domain, form.cleaned_data["least_confidence"])
        messages.success(request, _("Saved. It applies from the next question."))
        return redirect("caution", domain.slug)
    trial, stamps = finished(domain).first(), stamps_of(domain)
    measured = trades(trial)
    by_level = {trade.level: trade for trade in measured}
    context = {
        "domain": domain,
        "form": form,
        "rows": [(str(level), level, by_level.get(level)) for level in levels_of(domain)],
        "current": caution_of(domain),
        "usual": usual_caution(domain),
        "chart": _chart(measured) if measured else None,
        "is_thin": measured and measured[0].total < ENOUGH_CHECKS,
        "is_old": trial and trial.stamps | {"caution": ""} != stamps | {"caution": ""},
    }
    return render(request, "insights/caution.html", context)


def _chart(measured: list[Trade]) -> Chart:
    series = [
        Series(_("Checks answered"), [trade.answered_share for trade in measured], "second"),
        Series(_("Answers that are right"), [trade.right_share for trade in measured], "first"),
    ]
    levels = [percent(trade.level) for trade in measured]
    return Chart(_("Answered and right, by confidence needed"), levels, series, percent, top=1)
