from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView


def is_throttled(request: HttpRequest) -> bool:
    """The page draws on the same allowance as the API."""
    if request.user.is_authenticated:
        return False
    return not AnonRateThrottle().allow_request(Request(request), APIView())
