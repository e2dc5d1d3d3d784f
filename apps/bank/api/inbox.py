from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.actions.edit import Change
from apps.bank.actions.resolve import answer_topic, attach_topic, dismiss_topic
from apps.bank.actions.sort_inbox import sort_inbox
from apps.bank.api.base import DomainViews, documented
from apps.bank.api.serializers import EntrySerializer, SeenSerializer
from apps.bank.inbox import Group, groups_of, open_topics, unsorted
from apps.bank.models import Topic
from apps.chat.serializers import ErrorSerializer
from apps.domains.rights import Right


class GroupSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="topic.pk")
    question = s.CharField(source="topic.question")
    wordings = s.SerializerMethodField(help_text="How it was asked, the commonest first.")
    count = s.IntegerField()
    thumbs_down = s.IntegerField()
    disliked = s.CharField(help_text="The latest answer that got a thumb down.")
    entry = s.IntegerField(source="entry.pk", allow_null=True, help_text="If one asks the same.")

    def get_wordings(self, group: Group) -> list[str]:
        return [wording for wording, _count in group.wordings]


class SortedSerializer(s.Serializer[Any]):
    waiting = s.IntegerField(help_text="Call again until it is 0.")


class NewAnswerSerializer(s.Serializer[None]):
    answer = s.CharField()
    question = s.CharField(required=False, help_text="Default: the group's.")
    similar = s.ListField(child=s.CharField(), required=False, help_text="Default: its wordings.")


class AttachmentSerializer(SeenSerializer):
    entry = s.IntegerField()
    answer = s.CharField(required=False, help_text="To correct the entry's answer too.")
    similar = s.ListField(child=s.CharField(), required=False, help_text="Default: its wordings.")


@extend_schema(tags=["inbox"])
class InboxViews(DomainViews):
    needs = Right.REVIEW
    queryset = Topic.objects.none()

    @documented("listInbox", {200: GroupSerializer(many=True), 503: ErrorSerializer})
    def list(self, request: Request, slug: str) -> Response:
        """Groups of questions that got no answer or a thumb down, the most asked first."""
        sort_inbox(self.domain)
        groups = groups_of(self.domain, self.paged(open_topics(self.domain)))
        return self.get_paginated_response(GroupSerializer(groups, many=True).data)

    @documented("sortInbox", {200: SortedSerializer, 503: ErrorSerializer}, request=None)
    @action(detail=False, methods=["post"])
    def sort(self, request: Request, slug: str) -> Response:
        """Put more of the new questions into groups. Listing does one such step too."""
        sort_inbox(self.domain)
        return Response({"waiting": unsorted(self.domain).count()})

    @documented("answerGroup", {201: EntrySerializer}, request=NewAnswerSerializer)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, slug: str, pk: str) -> Response:
        """Publish a new entry for the group."""
        topic = get_object_or_404(self.domain.topics, pk=pk)
        asked: dict[str, Any] = {"question": topic.question, "similar": self._wordings(topic)}
        change = Change(**asked | self.given(NewAnswerSerializer))
        return Response(EntrySerializer(answer_topic(topic, change, request.user)).data, 201)

    @documented(
        "attachGroup", {200: EntrySerializer, 409: ErrorSerializer}, request=AttachmentSerializer
    )
    @action(detail=True, methods=["post"])
    def attach(self, request: Request, slug: str, pk: str) -> Response:
        """Have an existing entry answer the group."""
        topic = get_object_or_404(self.domain.topics, pk=pk)
        given = {"similar": self._wordings(topic)} | self.given(AttachmentSerializer)
        change = Change(answer=given.get("answer"), similar=given["similar"])
        entry = attach_topic(topic, given["entry"], given["revision"], change, request.user)
        return Response(EntrySerializer(entry).data)

    @documented("dismissGroup", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Close the group without an answer."""
        dismiss_topic(get_object_or_404(self.domain.topics, pk=pk))
        return Response(status=204)

    def _wordings(self, topic: Topic) -> Any:
        return GroupSerializer().get_wordings(groups_of(self.domain, [topic])[0])
