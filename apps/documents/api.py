from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, documented
from apps.documents.actions.delete import delete
from apps.documents.actions.fetch import add_address
from apps.documents.actions.supersede import supersede
from apps.documents.actions.upload import upload
from apps.documents.models import Document, Passage, Version
from apps.jobs.api import JobSerializer


class DocumentSerializer(s.ModelSerializer[Version]):
    id = s.IntegerField(source="document_id")
    passages = s.IntegerField(source="passage_count")
    unread_pages = s.ListField(child=s.IntegerField(), help_text="No text was recognised there.")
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
            "superseded_by",
            "uploaded_at",
        ]


class PassageSerializer(s.ModelSerializer[Passage]):
    class Meta:
        model = Passage
        fields = ["id", "heading", "clause", "page", "text", "notes", "is_ocr"]


@extend_schema_field(OpenApiTypes.BINARY)
class BinaryField(s.FileField):
    pass


class FileSerializer(s.Serializer[None]):
    file = BinaryField()


class UploadSerializer(FileSerializer):
    overwrite = s.BooleanField(default=False, help_text="Replace the document of the same name.")


class AddressSerializer(s.Serializer[None]):
    address = s.CharField(help_text="A page that was added before is fetched again and replaced.")


class SuccessorSerializer(s.Serializer[None]):
    superseded_by = s.IntegerField(allow_null=True, help_text="Null puts it in force again.")


@extend_schema(tags=["documents"])
class DocumentViews(EditorViews):
    queryset = Document.objects.none()
    parser_classes = [*EditorViews.parser_classes, MultiPartParser]

    @documented("listDocuments", {200: DocumentSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """The documents that can be cited."""
        return self.listed(self._versions(), DocumentSerializer)

    @documented("upload", {202: JobSerializer}, request={"multipart/form-data": UploadSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Upload a document or a sheet. The job tells when it has been read."""
        return self._upload(**self.given(UploadSerializer))

    @documented("fetchDocument", {202: JobSerializer}, request=AddressSerializer)
    @action(detail=False, methods=["post"])
    def fetch(self, request: Request, slug: str) -> Response:
        """Add a web page, or a file on the web, by its address."""
        try:
            version = add_address(self.domain, by=request.user, **self.given(AddressSerializer))
        except ValidationError as error:
            raise ValidationError({"address": error}) from error
        return Response(JobSerializer(version.job).data, 202)

    @documented("getDocument", {200: DocumentSerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """A document's details."""
        return Response(DocumentSerializer(get_object_or_404(self._versions(), document=pk)).data)

    @documented("replace", {202: JobSerializer}, request={"multipart/form-data": FileSerializer})
    def update(self, request: Request, slug: str, pk: str) -> Response:
        """Replace a document. Entries whose evidence changes return to review."""
        return self._upload(**self.given(FileSerializer), replaces=self._document(pk))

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
        """A document's passages, in reading order."""
        rows = Passage.objects.citable(self.domain).filter(version__document=self._document(pk))
        return self.listed(rows, PassageSerializer)

    def _document(self, pk: str | int) -> Document:
        return get_object_or_404(self.domain.documents, pk=pk)

    def _versions(self) -> QuerySet[Version]:
        versions = self.domain.versions.current().select_related("document")
        return versions.counted().order_by("document_id")

    def _upload(self, **how: Any) -> Response:
        try:
            version = upload(self.domain, by=self.request.user, **how)
        except ValidationError as error:
            raise ValidationError({"file": error}) from error
        return Response(JobSerializer(version.job).data, 202)
