from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView

from apps.chat.serializers import ErrorSerializer
from apps.riddles.actions.fetch import StillFetching
from apps.riddles.solving import PuzzleSerializer, SolutionSerializer, solve
from wenqu.runtime.cache import ModelUnavailable


class Unavailable(APIException):
    status_code = 503
    default_code = "unavailable"
    default_detail = "The solver's model is not ready."


class Fetching(Unavailable):
    default_detail = "The solver's model for this language is being fetched, once. Try again soon."
    wait = 60  # DRF sends it as Retry-After


class SolveView(APIView):
    throttle_classes = [AnonRateThrottle]

    @extend_schema(
        operation_id="solve_riddle",
        tags=["riddles"],
        request=PuzzleSerializer,
        responses={200: SolutionSerializer, **dict.fromkeys([400, 401, 429, 503], ErrorSerializer)},
    )
    def post(self, request: Request) -> Response:
        """Solve a riddle, with or without choices, and say why."""
        try:
            return Response(solve(request.data, may_download=False))
        except StillFetching as error:
            raise Fetching from error
        except ModelUnavailable as error:
            raise Unavailable from error
