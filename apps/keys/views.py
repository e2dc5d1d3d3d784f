from typing import cast

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.models import User
from apps.domains.access import for_members
from apps.domains.models import Domain
from apps.keys.actions import issue_key
from apps.keys.forms import KeyForm
from apps.keys.models import ApiKey


@for_members
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def keys(request: HttpRequest, domain: Domain) -> HttpResponse:
    most = domain.right_of(request.user)
    form, secret = KeyForm(request.POST or None, most=most), None
    if form.is_valid():
        secret = issue_key(domain, cast(User, request.user), **form.cleaned_data)
        form = KeyForm(most=most)
    context = {"domain": domain, "form": form, "secret": secret, "keys": _own(request, domain)}
    return render(request, "keys/keys.html", context)


@for_members
@require_POST
def revoke(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    get_object_or_404(_own(request, domain), pk=pk).delete()
    return redirect("api-keys", domain.slug)


def _own(request: HttpRequest, domain: Domain) -> QuerySet[ApiKey]:
    """An admin sees, and can revoke, everyone's."""
    every = domain.api_keys.select_related("user").order_by("-pk")
    return every if request.user.is_superuser else every.filter(user=cast(User, request.user))
