from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, documented
from apps.insights.actions.start import start
from apps.insights.models import Conflict, Side
from apps.jobs.api import JobSerializer
from apps.jobs.models import Job


class ConflictSideSerializer(s.ModelSerializer[Side]):
    class Meta:
        model = Side
        fields = ["passage", "entry", "place", "text", "marks"]


class ConflictSerializer(s.Serializer[Conflict]):
    id = s.IntegerField(read_only=True)
    is_dismissed = s.BooleanField()
    sides = ConflictSideSerializer(many=True, read_only=True)


@extend_schema(tags=["checks"])
class ConflictViews(EditorViews):
    queryset = Conflict.objects.none()

    @documented("listConflicts", {200: ConflictSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """The latest report. `marks` are the spans of `text` that hold the differing values."""
        return self.listed(self.domain.conflicts.standing(), ConflictSerializer)

    @documented("dismissConflict", {200: ConflictSerializer}, request=ConflictSerializer)
    def update(self, request: Request, slug: str, pk: str) -> Response:
        """Dismiss a conflict, or bring it back."""
        self.domain.conflicts.filter(pk=pk).update(**self.given(ConflictSerializer))
        return Response(ConflictSerializer(get_object_or_404(self.domain.conflicts, pk=pk)).data)

    @documented("findConflicts", {202: JobSerializer}, request=None)
    @action(detail=False, methods=["post"])
    def find(self, request: Request, slug: str) -> Response:
        """Make a new report."""
        job = start(self.domain, Job.Kind.CONFLICTS, request.user)
        return Response(JobSerializer(job).data, 202)
