from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import DomainViews, EditorViews, WordsSerializer, documented, valid
from apps.chat.serializers import FactSerializer
from apps.domains.rights import Right
from apps.jobs.api import JobSerializer
from apps.knowledge.actions.download import OFFICIAL_URL, cancel_download, downloads, start_download
from apps.knowledge.actions.facts import record
from apps.knowledge.forms import DownloadForm, FactForm, SharedFactForm
from apps.knowledge.models import ConceptNetFact, DomainFact
from apps.knowledge.serving import open_knowledge
from wenqu.packs import Pack
from wenqu.text.normalise import fold


class DomainFactSerializer(s.ModelSerializer[DomainFact]):
    class Meta:
        model = DomainFact
        fields = ["id", "start", "relation", "end", "is_ignored"]


class NewFactSerializer(s.Serializer[None]):
    start = s.CharField(help_text="What people say. Separate several words with commas.")
    relation = s.CharField(help_text="By ConceptNet's name: Synonym, IsA, PartOf and so on.")
    end = s.CharField(help_text="What the documents say.")
    is_ignored = s.BooleanField(default=False, help_text="A shared fact that must not be used.")


class RecordedSerializer(s.Serializer[Any]):
    facts = DomainFactSerializer(many=True)


class ConceptNetSerializer(s.Serializer[Any]):
    facts = s.IntegerField(help_text="How many are loaded.")
    job = JobSerializer(allow_null=True)


class DownloadSerializer(s.Serializer[None]):
    url = s.CharField(default=OFFICIAL_URL, help_text="The official dump, or a mirror of it.")


@extend_schema(tags=["facts"])
class FactViews(EditorViews):
    queryset = DomainFact.objects.none()

    @documented("listFacts", {200: DomainFactSerializer(many=True)}, parameters=[WordsSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """The facts that the domain's editors have added or ruled out, newest first."""
        facts = self.domain.facts.mentioning(self._word()).order_by("-pk")
        return self.listed(facts, DomainFactSerializer)

    @documented("addFacts", {201: RecordedSerializer}, request=NewFactSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Teach the bot an everyday word, or have it ignore a shared fact."""
        given = self.given(NewFactSerializer)
        form = SharedFactForm if given["is_ignored"] else FactForm
        facts = valid(form(Pack(self.domain.language), given)).facts
        record(self.domain, facts, request.user, given["is_ignored"])
        stated = Q(start__in=[f.start for f in facts], relation=given["relation"], end=facts[0].end)
        rows = self.domain.facts.filter(stated).order_by("pk")
        return Response(RecordedSerializer({"facts": rows}).data, 201)

    @documented("deleteFact", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Take back an added fact, or a ruling out."""
        get_object_or_404(self.domain.facts, pk=pk).delete()
        return Response(status=204)

    @documented("knownFacts", {200: FactSerializer(many=True)}, parameters=[WordsSerializer])
    @action(detail=False)
    def known(self, request: Request, slug: str) -> Response:
        """All that the bot knows about one word: from editors, the pack and ConceptNet."""
        return self.listed(open_knowledge(self.domain).about({self._word()}), FactSerializer)

    def _word(self) -> str:
        return fold(self.given(WordsSerializer)["q"], Pack(self.domain.language)).strip()


@extend_schema(tags=["facts"])
class ConceptNetViews(DomainViews):
    queryset = ConceptNetFact.objects.none()
    needs = Right.ADMIN

    @documented("getConceptNet", {200: ConceptNetSerializer})
    def retrieve(self, request: Request) -> Response:
        """How much of ConceptNet is loaded, and the latest download. For admins."""
        state = {"facts": ConceptNetFact.objects.count(), "job": downloads().first()}
        return Response(ConceptNetSerializer(state).data)

    @documented("loadConceptNet", {202: JobSerializer}, request=DownloadSerializer)
    def create(self, request: Request) -> Response:
        """Download and load it."""
        url = valid(DownloadForm(self.given(DownloadSerializer))).cleaned_data["url"]
        return Response(JobSerializer(start_download(url, request.user)).data, 202)

    @documented("cancelConceptNet", {200: ConceptNetSerializer}, request=None)
    def cancel(self, request: Request) -> Response:
        """Stop the download."""
        cancel_download()
        return self.retrieve(request)
