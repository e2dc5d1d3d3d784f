import math

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView


def is_throttled(request: HttpRequest) -> bool:
    """The page draws on the same allowance as the API."""
    if request.user.is_authenticated:
        return False
    return not AnonRateThrottle().allow_request(Request(request), APIView())


class _Allowance(AnonRateThrottle):
    def __init__(self, asker: str) -> None:
        super().__init__()
        self.asker = asker

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return self.cache_format % {"scope": self.scope, "ident": self.asker}


def seconds_to_wait(asker: str) -> int:
    """Counts one question by an address or any other name. 0 if it is within the allowance."""
    allowance = _Allowance(asker)
    if allowance.allow_request(Request(HttpRequest()), APIView()):
        return 0
    return math.ceil(allowance.wait() or 1)
