from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.actions.generate import start_generation
from apps.bank.actions.import_wishes import read_again
from apps.bank.api.base import EditorViews, documented
from apps.bank.api.imports import ColumnsSerializer, LeftOutSerializer, wish_from
from apps.documents.warnings import warnings_of
from apps.jobs import actions
from apps.jobs.models import Job


class JobSerializer(s.ModelSerializer[Job]):
    message = s.CharField()
    warnings = s.SerializerMethodField(help_text="About a document that was added all the same.")
    refusals = s.SerializerMethodField(help_text="Each `{row, reason}` that a sheet had left out.")

    class Meta:
        model = Job
        fields = [
            "id",
            "kind",
            "label",
            "state",
            "done",
            "total",
            "message",
            "warnings",
            "result",
            "refusals",
            "created_at",
        ]

    def get_warnings(self, job: Job) -> list[str]:
        return warnings_of(job.result, job.domain)

    def get_refusals(self, job: Job) -> list[dict[str, str]]:
        return [{"row": place, "reason": gettext(reason)} for place, reason in job.refusals]


class GenerationSerializer(s.Serializer[None]):
    document = s.IntegerField(required=False, allow_null=True, help_text="Default: all of them.")


@extend_schema(tags=["jobs"])
class JobViews(EditorViews):
    queryset = Job.objects.none()

    @documented("listJobs", {200: JobSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """Background work, newest first."""
        return self.listed(self.domain.jobs.order_by("-pk"), JobSerializer)

    @documented("getJob", {200: JobSerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """A job's progress and outcome."""
        return Response(JobSerializer(get_object_or_404(self.domain.jobs, pk=pk)).data)

    @documented("generate", {202: JobSerializer}, request=GenerationSerializer)
    @action(detail=False, methods=["post"])
    def generate(self, request: Request, slug: str) -> Response:
        """Draft question bank entries from what has not been read yet."""
        pk = self.given(GenerationSerializer).get("document")
        document = None if pk is None else get_object_or_404(self.domain.documents, pk=pk)
        job = start_generation(self.domain, document, request.user)
        return Response(JobSerializer(job).data, 202)

    @documented("cancelJob", {200: JobSerializer}, request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, slug: str, pk: str) -> Response:
        """Stop a job. The drafts that it has saved are kept."""
        actions.cancel(get_object_or_404(self.domain.jobs, pk=pk))
        return self.retrieve(request, slug, pk)

    @documented("retryJob", {200: JobSerializer}, request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, slug: str, pk: str) -> Response:
        """Queue a failed or cancelled job again. Generation resumes where it stopped."""
        actions.retry(get_object_or_404(self.domain.jobs, pk=pk))
        return self.retrieve(request, slug, pk)

    @documented("clearJobs", {204: None}, request=None)
    @action(detail=False, methods=["post"])
    def clear(self, request: Request, slug: str) -> Response:
        """Forget the jobs that have ended."""
        self.domain.jobs.ended().delete()
        return Response(status=204)

    @documented("listLeftOut", {200: LeftOutSerializer(many=True)})
    @action(detail=True, url_path="left-out")
    def left_out(self, request: Request, slug: str, pk: str) -> Response:
        """Every row of a sheet that its import did not take."""
        job = get_object_or_404(self.domain.jobs, pk=pk)
        return self.listed(job.left_out_rows.all(), LeftOutSerializer)

    @documented("chooseColumns", {202: JobSerializer}, request=ColumnsSerializer)
    @action(detail=True, methods=["post"])
    def columns(self, request: Request, slug: str, pk: str) -> Response:
        """Read a sheet again, saying what its columns hold. Its job has `result.previews`."""
        job = get_object_or_404(self.domain.jobs, pk=pk)
        if job.state != Job.State.FAILED or not job.result.get("previews"):
            raise ValidationError(gettext("This job is not waiting for its columns to be chosen."))
        read_again(job, wish_from(self.given(ColumnsSerializer), job))
        job.refresh_from_db()
        return Response(JobSerializer(job).data, 202)
