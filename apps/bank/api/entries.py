from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.actions import edit
from apps.bank.api import serializers as s
from apps.bank.api.base import DomainViews, documented, valid
from apps.bank.forms import ALL, SHELVES, FilterForm
from apps.bank.models import Entry
from apps.chat.serializers import ErrorSerializer
from apps.domains.rights import Right

CHANGED = {200: s.EntrySerializer, 409: ErrorSerializer}


@extend_schema(tags=["entries"])
class EntryViews(DomainViews):
    needs = Right.REVIEW
    queryset = Entry.objects.none()

    @documented("listEntries", {200: s.EntrySerializer(many=True)}, parameters=[s.FilterSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """The question bank."""
        form = valid(FilterForm(self.domain, request.query_params))
        return self.listed(form.matching().filter(SHELVES[form.shelf(ALL)]), s.EntrySerializer)

    @documented("addEntry", {201: s.EntrySerializer}, request=s.NewEntrySerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Add an entry."""
        entry = edit.add(self.domain, edit.Change(**self.given(s.NewEntrySerializer)), request.user)
        return Response(s.EntrySerializer(entry).data, 201)

    @documented("getEntry", {200: s.EntrySerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """An entry, with its evidence."""
        return Response(s.EntrySerializer(get_object_or_404(self.domain.entries, pk=pk)).data)

    @documented("changeEntry", CHANGED, request=s.ChangeSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Edit, publish or reject an entry. `revision` is required."""
        given = self.given(s.ChangeSerializer)
        seen = given.pop("revision")
        entry = edit.edit(self.domain, int(pk), seen, edit.Change(**given), request.user)
        return Response(s.EntrySerializer(entry).data)

    @documented("undoEntry", CHANGED, request=s.SeenSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, slug: str, pk: str) -> Response:
        """Take back the latest change."""
        seen = self.given(s.SeenSerializer)["revision"]
        return Response(s.EntrySerializer(edit.undo(self.domain, int(pk), seen, request.user)).data)

    @documented("entryHistory", {200: s.RevisionSerializer(many=True)})
    @action(detail=True)
    def history(self, request: Request, slug: str, pk: str) -> Response:
        """The entry after each change, oldest first."""
        entry = get_object_or_404(self.domain.entries, pk=pk)
        return self.listed(entry.revisions.all(), s.RevisionSerializer)

    @documented("moveEntries", {200: s.MovedSerializer}, request=s.MoveSerializer)
    @action(detail=False, methods=["post"])
    def bulk(self, request: Request, slug: str) -> Response:
        """Give many entries one status. Each succeeds or is refused alone."""
        given = self.given(s.MoveSerializer)
        seen = {entry["id"]: entry["revision"] for entry in given["entries"]}
        outcome = edit.move_all(self.domain, seen, given["status"], request.user)
        refused = [{"id": pk, "detail": reason} for pk, reason in outcome.refused.items()]
        return Response(s.MovedSerializer({"changed": outcome.changed, "refused": refused}).data)
