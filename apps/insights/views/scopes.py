"""One view serves both a domain's page and the site's."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import cache_control

from apps.accounts.guards import View, refuse
from apps.domains.access import for_editors
from apps.domains.models import Domain


def in_domain(view: View) -> View:
    @for_editors
    def own(request: HttpRequest, domain: Domain, **kwargs: Any) -> HttpResponseBase:
        return view(request, domain, [domain], **kwargs)

    return own


def in_site(view: View) -> View:
    @cache_control(private=True)
    def everywhere(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        domains: Sequence[Domain] = list(Domain.objects.editable_by(request.user))
        if not domains and not request.user.is_superuser:
            return refuse(request)
        return view(request, None, domains, **kwargs)

    return everywhere


def url_in(domain: Domain | None, name: str, *args: str) -> str:
    return (
        reverse(name, args=[domain.slug, *args]) if domain else reverse(f"site-{name}", args=args)
    )
