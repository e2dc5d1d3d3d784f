"""The game is played, and its riddles are kept, either site-wide or in one domain.

A view is given the domain, or None for the site. Both share each URL's name.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from apps.accounts.guards import View, refuse
from apps.accounts.models import Visitor
from apps.domains.access import readable_domain
from apps.domains.models import Domain
from apps.riddles.language import pack_for
from apps.riddles.shipped import take_in_shipped
from wenqu.packs import Pack

Place = Domain | None


def address(name: str, place: Place, **values: Any) -> str:
    return reverse(name, kwargs=values | ({"slug": place.slug} if place else {}))


def keeps(user: Visitor, place: Place) -> bool:
    return place.is_editable_by(user) if place else user.is_superuser


def chosen_pack(request: HttpRequest, place: Place) -> Pack:
    """That of the page, unless the visitor chose another or the domain has riddles only in one."""
    wishes = [request.GET.get("language"), translation.get_language()]
    if place:
        own = set(place.riddles.published().values_list("language", flat=True).distinct())
        wishes.insert(1, own.pop() if len(own) == 1 else None)
    return pack_for(*wishes)


def _guard(allows: Callable[[Visitor, Place], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str = "", **kwargs: Any) -> HttpResponseBase:
            place = readable_domain(request.user, slug) if slug else None
            if not allows(request.user, place):
                return refuse(request)
            take_in_shipped()
            response = view(request, place, **kwargs)
            add_never_cache_headers(response)
            return response

        return guarded

    return decorate


for_players = _guard(lambda user, place: True)
for_keepers = _guard(keeps)
