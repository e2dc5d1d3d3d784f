from pathlib import PurePosixPath
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.actions.import_wishes import save_wish
from apps.bank.api.base import FILE, EditorViews, documented, fault_of
from apps.documents.actions.delete import delete
from apps.documents.actions.fetch import add_address
from apps.documents.actions.supersede import supersede
from apps.documents.actions.upload import upload
from apps.documents.models import Document, Version
from apps.documents.passage_api import PassageSerializer, passages_for
from apps.documents.warnings import warnings_of
from apps.domains.rights import Right
from apps.jobs.actions import enqueue
from apps.jobs.api import JobSerializer
from apps.jobs.models import Job
from wenqu.sheets.records import Wish


class DocumentSerializer(s.ModelSerializer[Version]):
    id = s.IntegerField(source="document_id")
    address = s.SerializerMethodField(help_text="Where it was fetched from. Only editors see it.")
    passages = s.IntegerField(source="passage_count")
    unread_pages = s.ListField(child=s.IntegerField(), help_text="No text was recognised there.")
    foreign_language = s.CharField(
        allow_blank=True, help_text="Its language, if plainly not the domain's. `und`: unknown."
    )
    warnings = s.SerializerMethodField(help_text="Those two in words. Only editors see them.")
    superseded_by = s.IntegerField(source="document.superseded_by_id", allow_null=True)
    uploaded_at = s.DateTimeField(source="created_at")

    class Meta:
        model = Version
        fields = [
            "id",
            "name",
            "title",
            "address",
            "size",
            "sha256",
            "passages",
            "unread_pages",
            "foreign_language",
            "warnings",
            "superseded_by",
            "uploaded_at",
        ]

    def get_address(self, version: Version) -> str:
        return version.address if self.context["view"].is_editor else ""

    def get_warnings(self, version: Version) -> list[str]:
        view = self.context["view"]
        return warnings_of(version.faults, view.domain) if view.is_editor else []


@extend_schema_field(OpenApiTypes.BINARY)
class BinaryField(s.FileField):
    pass


class FileSerializer(s.Serializer[None]):
    file = BinaryField()


class UploadSerializer(FileSerializer):
    overwrite = s.BooleanField(default=False, help_text="Replace the document of the same name.")
    holds = s.ChoiceField(
        ["faq", "triples", "document"], required=False, help_text="Default: told from the file."
    )
    preview = s.BooleanField(default=False, help_text="Stop, so that the columns can be chosen.")


class AddressSerializer(s.Serializer[None]):
    address = s.CharField(help_text="A page that was added before is fetched again and replaced.")


class SuccessorSerializer(s.Serializer[None]):
    superseded_by = s.IntegerField(allow_null=True, help_text="Null puts it in force again.")


@extend_schema(tags=["documents"])
class DocumentViews(EditorViews):
    queryset = Document.objects.none()
    parser_classes = [*EditorViews.parser_classes, MultiPartParser]
    needs_for = dict.fromkeys(["list", "retrieve", "passages"], Right.READ)

    @documented("listDocuments", {200: DocumentSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """The documents that can be cited."""
        return self.listed(self._versions(), DocumentSerializer)

    @documented("upload", {202: JobSerializer}, request={"multipart/form-data": UploadSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Upload a document or a sheet. The job tells when it has been read."""
        given = self.given(UploadSerializer)
        return self._upload(Wish(given.pop("holds", ""), preview=given.pop("preview")), **given)

    @documented("fetchDocument", {202: JobSerializer}, request=AddressSerializer)
    @action(detail=False, methods=["post"])
    def fetch(self, request: Request, slug: str) -> Response:
        """Add a web page, or a file on the web, by its address."""
        with fault_of("address"):
            version = add_address(self.domain, by=request.user, **self.given(AddressSerializer))
        return Response(JobSerializer(version.job).data, 202)

    @documented("getDocument", {200: DocumentSerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """A document's details."""
        version = get_object_or_404(self._versions(), document=pk)
        return Response(DocumentSerializer(version, context={"view": self}).data)

    @documented("replace", {202: JobSerializer}, request={"multipart/form-data": FileSerializer})
    def update(self, request: Request, slug: str, pk: str) -> Response:
        """Replace a document. Entries whose evidence changes return to review."""
        return self._upload(Wish(), **self.given(FileSerializer), replaces=self._document(pk))

    @documented("supersede", {200: DocumentSerializer}, request=SuccessorSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Name the document that has taken this one's place."""
        successor = self.given(SuccessorSerializer)["superseded_by"]
        supersede(self._document(pk), None if successor is None else self._document(successor))
        return self.retrieve(request, slug, pk)

    @documented("deleteDocument", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Delete a document. Its entries return to review."""
        delete(self._document(pk))
        return Response(status=204)

    @documented("listPassages", {200: PassageSerializer(many=True)})
    @action(detail=True)
    def passages(self, request: Request, slug: str, pk: str) -> Response:
        """A document's passages, in reading order. Editors also get those that are disabled."""
        rows = passages_for(self).filter(version__document=self._document(pk))
        return self.listed(rows, PassageSerializer)

    @documented("getOriginal", FILE)
    @action(detail=True)
    def original(self, request: Request, slug: str, pk: str) -> FileResponse:
        """The file as it was uploaded."""
        version = get_object_or_404(self.domain.versions.current(), document=pk)
        return FileResponse(
            version.file.open("rb"),
            as_attachment=True,
            filename=PurePosixPath(version.name).name,
            content_type="application/octet-stream",
        )

    def _document(self, pk: str | int) -> Document:
        return get_object_or_404(self.domain.documents, pk=pk)

    def _versions(self) -> QuerySet[Version]:
        versions = self.domain.versions.current().select_related("document")
        return versions.counted().order_by("document_id")

    def _upload(self, wish: Wish, **how: Any) -> Response:
        with fault_of("file"):
            version = upload(self.domain, by=self.request.user, background=False, **how)
        job = Job.objects.get(version=version)
        save_wish(job, wish)
        enqueue(job)
        return Response(JobSerializer(job).data, 202)
