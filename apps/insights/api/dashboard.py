from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, documented, valid
from apps.insights.api.queries import parameters_of
from apps.insights.dashboard import dashboard
from apps.insights.filters import DashboardForm


class FiguresSerializer(s.Serializer[Any]):
    day = s.DateField(help_text="The first of the days counted.")
    asked = s.IntegerField()
    answered = s.IntegerField()
    answer_rate = s.FloatField(allow_null=True)
    rated = s.IntegerField()
    satisfaction = s.FloatField(allow_null=True)
    median = s.IntegerField(allow_null=True, help_text="Milliseconds.")
    p95 = s.IntegerField(allow_null=True, help_text="Milliseconds.")


class RankedSerializer(s.Serializer[Any]):
    text = s.CharField()
    count = s.IntegerField()


class JobHealthSerializer(s.Serializer[Any]):
    queued = s.IntegerField()
    running = s.IntegerField()
    done = s.IntegerField()
    failed = s.IntegerField()
    is_stalled = s.BooleanField()


class RiddlePlaySerializer(s.Serializer[Any]):
    players = s.IntegerField()
    rounds = s.IntegerField()
    finished = s.IntegerField()
    guesses = s.IntegerField()
    solved = s.IntegerField()


class DashboardSerializer(s.Serializer[Any]):
    since = s.DateField()
    until = s.DateField()
    is_whole = s.BooleanField(help_text="False while some days are still being counted.")
    total = FiguresSerializer()
    days_a_point = s.IntegerField()
    series = FiguresSerializer(many=True)
    questions = RankedSerializer(many=True)
    unanswered = RankedSerializer(many=True)
    most_cited = RankedSerializer(many=True)
    never_cited = s.ListField(child=s.CharField())
    jobs = JobHealthSerializer()
    riddles = RiddlePlaySerializer()


@extend_schema(tags=["logs"])
class DashboardViews(EditorViews):
    @documented("getDashboard", {200: DashboardSerializer}, parameters=parameters_of(DashboardForm))
    def retrieve(self, request: Request, slug: str) -> Response:
        """A period's figures. By default, the last 30 days'."""
        given = valid(DashboardForm([self.domain], request.query_params)).cleaned_data
        board = dashboard([self.domain], given["since"], given["until"])
        return Response(DashboardSerializer(board).data)
