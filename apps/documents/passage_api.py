"""One passage in the REST API: reading it, and correcting how it was read."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import FILE, Conflicted, DomainViews, documented, valid
from apps.chat.serializers import ErrorSerializer
from apps.documents import originals
from apps.documents.actions import correct
from apps.documents.forms import CorrectionForm
from apps.documents.models import Figure, Passage, PassageQuerySet
from apps.domains.rights import Right
from wenqu.parsing import UnreadableFile


class PassageSerializer(s.ModelSerializer[Passage]):
    document = s.IntegerField(source="version.document_id")
    digest = s.CharField(help_text="A correction names it, so as to overwrite nothing unseen.")
    figures = s.SerializerMethodField(help_text="How many it has.")

    class Meta:
        model = Passage
        fields = [
            *("id", "document", "heading", "clause", "page", "text", "notes", "figures"),
            *("is_ocr", "is_disabled", "digest"),
        ]

    def get_figures(self, passage: Passage) -> int:
        return len(passage.figures)


class DigestSerializer(s.Serializer[None]):
    digest = s.CharField(help_text="As last read. If it has changed, nothing is done.")


class CorrectionSerializer(DigestSerializer):
    text = s.CharField(required=False, help_text=f"A line of `{correct.SPLIT_MARK}` splits it.")
    heading = s.CharField(required=False, allow_blank=True)
    clause = s.CharField(required=False, allow_blank=True)


CHANGED = {200: PassageSerializer, 409: ErrorSerializer}


def passages_for(view: DomainViews) -> PassageQuerySet:
    rows = Passage.with_disabled if view.is_editor else Passage.objects
    return rows.citable(view.domain).select_related("version")


@extend_schema(tags=["passages"])
class PassageViews(DomainViews):
    queryset = Passage.objects.none()
    needs_for = {"retrieve": Right.READ, "figure": Right.READ}

    @documented("getPassage", {200: PassageSerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """A passage."""
        return _shown(self._passage(pk))

    @documented("getFigure", FILE, parameters=[OpenApiParameter("index", int, "path")])
    @action(detail=True, url_path="figures/(?P<index>[0-9]{1,6})")
    def figure(self, request: Request, slug: str, pk: str, index: str) -> HttpResponse:
        """One of a passage's figures, counted from 0, as WebP."""
        row = self._passage(pk)
        if int(index) >= len(row.figures):
            raise Http404
        number = row.figures[int(index)][0]
        found = get_object_or_404(Figure, version=row.version_id, number=number)
        return HttpResponse(bytes(found.data), content_type="image/webp")

    @documented("getPageImage", FILE)
    @action(detail=True)
    def original(self, request: Request, slug: str, pk: str) -> HttpResponse:
        """The page that it was read from, as WebP, if the file has pages."""
        passage = self._passage(pk)
        if not originals.has_pages(passage.version):
            raise Http404
        try:
            return HttpResponse(originals.page_image(passage), content_type="image/webp")
        except UnreadableFile as error:
            raise Http404 from error

    @documented("correctPassage", CHANGED, request=CorrectionSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Correct or split a passage. `digest` is required. Gives the first that results."""
        passage = self._as_seen(pk)
        form = valid(CorrectionForm(passage.content() | self.given(CorrectionSerializer)))
        given: dict[str, Any] = form.cleaned_data
        return _shown(correct.edit(passage, given["text"], given["heading"], given["clause"]))

    @documented("mergePassage", CHANGED, request=DigestSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, slug: str, pk: str) -> Response:
        """Join it to the passage after it."""
        return _shown(correct.merge(self._as_seen(pk)))

    @documented("disablePassage", CHANGED, request=DigestSerializer)
    @action(detail=True, methods=["post"])
    def disable(self, request: Request, slug: str, pk: str) -> Response:
        """Keep it from being searched, cited or exported."""
        return _shown(correct.set_disabled(self._as_seen(pk), True))

    @documented("enablePassage", CHANGED, request=DigestSerializer)
    @action(detail=True, methods=["post"])
    def enable(self, request: Request, slug: str, pk: str) -> Response:
        """Let it be cited again."""
        return _shown(correct.set_disabled(self._as_seen(pk), False))

    @documented("undoCorrections", CHANGED, request=DigestSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, slug: str, pk: str) -> Response:
        """Bring back what was read from the file."""
        return _shown(correct.undo(self._as_seen(pk)))

    def _passage(self, pk: str) -> Passage:
        return get_object_or_404(passages_for(self), pk=pk)

    def _as_seen(self, pk: str) -> Passage:
        passage = self._passage(pk)
        if self.given(DigestSerializer)["digest"] != passage.digest:
            raise Conflicted(correct.changed_meanwhile().messages[0])
        return passage


def _shown(passage: Passage) -> Response:
    return Response(PassageSerializer(passage).data)
