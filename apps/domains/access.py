"""Who may do what in a domain. One that a visitor may not read does not exist for them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import patch_cache_control

from apps.accounts.guards import View, refuse
from apps.accounts.models import Visitor
from apps.domains.models import Domain


def readable_domain(user: Visitor, slug: str) -> Domain:
    domain = Domain.objects.visible_to(user).called(slug).first()
    if domain is None:
        raise Http404
    return domain


def _guard(allows: Callable[[Domain, Visitor], bool]) -> Callable[[View], View]:
    """The guarded view is given the domain in place of the URL's slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            domain = readable_domain(request.user, slug)
            if not allows(domain, request.user):
                return refuse(request)
            response = view(request, domain, **kwargs)
            patch_cache_control(response, private=True)
            return response

        return guarded

    return decorate


for_readers = _guard(lambda domain, user: True)
for_members = _guard(Domain.has_member)
for_reviewers = _guard(Domain.is_reviewable_by)
for_editors = _guard(Domain.is_editable_by)
for_admins = _guard(lambda domain, user: user.is_superuser)
