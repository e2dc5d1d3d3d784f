from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import CountSerializer, EditorViews, documented
from apps.bank.api.serializers import MAX_AT_ONCE
from apps.domains.rights import Right
from apps.graph.actions import candidates
from apps.graph.models import Candidate
from apps.jobs.api import JobSerializer


class ProposalSerializer(s.ModelSerializer[Candidate]):
    class Meta:
        model = Candidate
        fields = ["id", "subject", "relation", "object", "source", "evidence"]


class ChosenSerializer(s.Serializer[None]):
    ids = s.ListField(child=s.IntegerField(min_value=0, max_value=10**18), max_length=MAX_AT_ONCE)


@extend_schema(tags=["graph"])
class ProposalViews(EditorViews):
    needs_for = dict.fromkeys(["list", "accept", "reject"], Right.REVIEW)
    queryset = Candidate.objects.none()

    @documented("listProposals", {200: ProposalSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """Triples that were found in documents and entries, and wait for a yes or no."""
        waiting = self.domain.candidates.filter(is_decided=False)
        return self.listed(waiting.order_by("pk"), ProposalSerializer)

    @documented("findTriples", {202: JobSerializer}, request=None)
    @action(detail=False, methods=["post"])
    def find(self, request: Request, slug: str) -> Response:
        """Look for more."""
        job = candidates.start_extraction(self.domain, request.user)
        return Response(JobSerializer(job).data, 202)

    @documented("acceptProposals", {200: CountSerializer}, request=ChosenSerializer)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request, slug: str) -> Response:
        """Add them to the graph."""
        ids = self.given(ChosenSerializer)["ids"]
        return Response({"count": candidates.accept(self.domain, ids, request.user)})

    @documented("rejectProposals", {200: CountSerializer}, request=ChosenSerializer)
    @action(detail=False, methods=["post"])
    def reject(self, request: Request, slug: str) -> Response:
        """Refuse them. They are not proposed again."""
        ids = self.given(ChosenSerializer)["ids"]
        return Response({"count": candidates.reject(self.domain, ids)})
