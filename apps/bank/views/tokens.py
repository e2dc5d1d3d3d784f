from django.db.models import QuerySet
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from apps.bank.actions.tokens import issue_token
from apps.bank.models import ApiToken
from apps.domains.access import for_editors
from apps.domains.models import Domain

TokenForm = modelform_factory(ApiToken, fields=["name"])


@for_editors
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest, domain: Domain) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        secret = issue_token(domain, request.user.pk or 0, form.cleaned_data["name"])
        form = TokenForm()
    context = {"domain": domain, "form": form, "secret": secret, "tokens": _own(request, domain)}
    return render(request, "bank/tokens.html", context)


@for_editors
@require_POST
def revoke(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    get_object_or_404(_own(request, domain), pk=pk).delete()
    return redirect("api-tokens", domain.slug)


def _own(request: HttpRequest, domain: Domain) -> QuerySet[ApiToken]:
    """An admin sees, and can revoke, everyone's."""
    every = domain.api_tokens.select_related("user").order_by("-pk")
    return every if request.user.is_superuser else every.filter(user=request.user.pk or 0)
