from ipaddress import ip_address

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle


def client_address(request: HttpRequest | Request) -> str | None:
    """Believes X-Forwarded-For only as far back as the proxies named in settings."""
    wrapped = request if isinstance(request, Request) else Request(request)
    try:
        return str(ip_address(BaseThrottle().get_ident(wrapped) or ""))
    except ValueError:
        return None
