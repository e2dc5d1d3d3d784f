from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

View = Callable[..., HttpResponseBase]


def refuse(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated:
        raise PermissionDenied
    if page := request.headers.get("HX-Current-URL"):
        # A redirect would put the whole sign-in page where a fragment was wanted.
        return HttpResponseClientRedirect(redirect_to_login(page).url)
    return redirect_to_login(request.get_full_path())


def for_site_admins(view: View) -> View:
    """For a page that belongs to no domain."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            return refuse(request)
        response = view(request, **kwargs)
        add_never_cache_headers(response)
        return response

    return guarded
