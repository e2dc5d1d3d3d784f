from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, documented
from apps.insights.actions.checks import import_checks, save_check
from apps.insights.actions.start import start
from apps.insights.models import Check, Trial
from apps.insights.trials import SHELVES, checks_in, finished, history
from apps.jobs.api import JobSerializer
from apps.jobs.models import Job


class CheckSerializer(s.Serializer[Check]):
    id = s.IntegerField(read_only=True)
    question = s.CharField()
    expected = s.CharField(allow_blank=True, help_text="Empty if the bot should decline.")


class CheckResultSerializer(CheckSerializer):
    verdict = s.CharField(allow_null=True, help_text="right, wrong or missed; null if not asked.")
    change = s.CharField(allow_null=True, allow_blank=True, help_text="better, worse or empty.")
    answer = s.CharField(allow_null=True)
    former_answer = s.CharField(allow_null=True, allow_blank=True)
    confidence = s.FloatField(allow_null=True)


class CheckRunSerializer(s.Serializer[Trial]):
    id = s.IntegerField()
    finished_at = s.DateTimeField()
    causes = s.ListField(child=s.CharField(), help_text="What had changed since the run before.")
    least_confidence = s.FloatField()
    total = s.IntegerField()
    right = s.IntegerField()
    wrong = s.IntegerField()
    missed = s.IntegerField()
    better = s.IntegerField()
    worse = s.IntegerField()


class CheckSheetSerializer(s.Serializer[None]):
    sheet = s.FileField()


class ChecksImportedSerializer(s.Serializer[Any]):
    saved = s.IntegerField()
    refused = s.ListField(child=s.ListField(child=s.CharField()), help_text="Each `[row, reason]`.")


@extend_schema(tags=["checks"])
class CheckViews(EditorViews):
    queryset = Check.objects.none()

    @documented("listChecks", {200: CheckSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """The check questions."""
        return self.listed(self.domain.checks.order_by("pk"), CheckSerializer)

    @documented("addCheck", {201: CheckSerializer}, request=CheckSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Add a check, or update the one that has this question."""
        check = save_check(self.domain, **self.given(CheckSerializer))
        return Response(CheckSerializer(check).data, 201)

    @documented("changeCheck", {200: CheckSerializer}, request=CheckSerializer)
    def update(self, request: Request, slug: str, pk: str) -> Response:
        """Change a check. Its earlier results are dropped."""
        check = get_object_or_404(self.domain.checks, pk=pk)
        check = save_check(self.domain, check=check, **self.given(CheckSerializer))
        return Response(CheckSerializer(check).data)

    @documented("deleteCheck", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Delete a check and its results."""
        get_object_or_404(self.domain.checks, pk=pk).delete()
        return Response(status=204)

    @documented(
        "importChecks",
        {200: ChecksImportedSerializer},
        request={"multipart/form-data": CheckSheetSerializer},
    )
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def sheet(self, request: Request, slug: str) -> Response:
        """Import a sheet with the columns `question` and `answer`."""
        outcome = import_checks(self.domain, self.given(CheckSheetSerializer)["sheet"])
        return Response(ChecksImportedSerializer(outcome).data)


@extend_schema(tags=["checks"])
class TrialViews(EditorViews):
    queryset = Trial.objects.none()

    @documented("listCheckRuns", {200: CheckRunSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """Finished runs, newest first."""
        return self.listed(history(self.domain), CheckRunSerializer)

    @documented("runChecks", {202: JobSerializer}, request=None)
    def create(self, request: Request, slug: str) -> Response:
        """Ask the checks now."""
        if not self.domain.checks.exists():
            raise ValidationError(_("There are no check questions yet."), code="no_checks")
        return Response(JobSerializer(start(self.domain, Job.Kind.CHECK, request.user)).data, 202)

    @documented(
        "listCheckResults",
        {200: CheckResultSerializer(many=True)},
        parameters=[OpenApiParameter("show", str, enum=[*SHELVES])],
    )
    @action(detail=True)
    def results(self, request: Request, slug: str, pk: str) -> Response:
        """Each check with its result in this run; what got worse comes first."""
        trial = get_object_or_404(finished(self.domain), pk=pk)
        rows = checks_in(self.domain, trial, request.query_params.get("show", ""))
        return self.listed(rows, CheckResultSerializer)
