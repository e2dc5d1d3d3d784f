from collections.abc import Sequence

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from apps.documents.sheets import download
from apps.domains.access import for_admins
from apps.domains.models import Domain
from apps.insights.actions.forget import keep_logs_for
from apps.insights.filters import LogForm
from apps.insights.forms import RetentionForm
from apps.insights.models import Policy
from apps.insights.views.scopes import url_in

A_PAGE = 50


@require_safe
def log(request: HttpRequest, domain: Domain | None, domains: Sequence[Domain]) -> HttpResponse:
    form = LogForm(domains, request.GET)
    page = form.search().page(form.cleaned_data["before"], A_PAGE) if form.is_valid() else None
    context = {
        "domain": domain,
        "form": form,
        "page": page,
        "exports": {suffix: url_in(domain, "log-export", suffix) for suffix in ("xlsx", "csv")},
        "policy": Policy.of(domain) if domain else None,
    }
    return render(request, "insights/log.html", context, status=200 if page else 400)


@require_safe
def export(
    request: HttpRequest, domain: Domain | None, domains: Sequence[Domain], suffix: str
) -> HttpResponseBase:
    form = LogForm(domains, request.GET)
    try:
        if form.is_valid():
            return download(
                form.search().sheet(), f"{domain.slug if domain else 'all'}-log", suffix
            )
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(f"{url_in(domain, 'log')}?{request.GET.urlencode()}")


@for_admins
@require_http_methods(["GET", "HEAD", "POST"])
def retention(request: HttpRequest, domain: Domain) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = RetentionForm(data, initial={"keep_days": Policy.of(domain).keep_days})
    if form.is_valid():
        keep_logs_for(domain, form.cleaned_data["keep_days"])
        messages.success(request, _("Saved."))
        return redirect("log", domain.slug)
    return render(request, "insights/retention.html", {"domain": domain, "form": form})
