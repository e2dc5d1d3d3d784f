from collections.abc import Sequence
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from apps.domains.models import Domain
from apps.insights.charts import Chart, Series
from apps.insights.dashboard import Dashboard, dashboard
from apps.insights.filters import DashboardForm
from apps.insights.templatetags.insights import percent, seconds

SHORTCUTS = (7, 30, 90, 365)


@require_safe
def show(request: HttpRequest, domain: Domain | None, domains: Sequence[Domain]) -> HttpResponse:
    form, today = DashboardForm(domains, request.GET), timezone.localdate()
    shortcuts = {days: str(today - timedelta(days - 1)) for days in SHORTCUTS}
    context: dict[str, object] = {"domain": domain, "form": form, "shortcuts": shortcuts}
    if not form.is_valid():
        return render(request, "insights/dashboard.html", context, status=400)
    given = form.cleaned_data
    site = request.user.is_superuser and not domain and not given["domain"]
    board = dashboard(form.domains, given["since"], given["until"], site)
    form.data = given
    context |= {"board": board, "charts": _charts(board)}
    return render(request, "insights/dashboard.html", context)


def _charts(board: Dashboard) -> list[Chart]:
    days = [str(figures.day) for figures in board.series]

    def series(name: str, figure: str, colour: str = "first") -> Series:
        return Series(name, [getattr(figures, figure) for figures in board.series], colour)

    answered = series(pgettext("log", "Answered"), "answered")
    rest = Series(_("Not answered"), [f.asked - f.answered for f in board.series], "second")
    times = [series(_("Median"), "median"), series(_("95th percentile"), "p95", "second")]
    volume = _("Questions a day") if board.days_a_point == 1 else _("Questions a week")
    return [
        Chart(volume, days, [answered, rest], "{:,.0f}".format, as_bars=True),
        Chart(_("Answer rate"), days, [series(_("Answer rate"), "answer_rate")], percent, top=1),
        Chart(_("Satisfaction"), days, [series(_("Satisfaction"), "satisfaction")], percent, top=1),
        Chart(_("Time to answer"), days, times, seconds),
    ]
