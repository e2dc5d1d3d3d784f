from rest_framework import serializers as s

from apps.bank.forms import SHELVES
from apps.bank.models import Entry, Origin, Revision, Status

MAX_AT_ONCE = 1000


class EntrySerializer(s.ModelSerializer[Entry]):
    similar = s.ListField(child=s.CharField(), source="similar_questions")
    short_answer = s.CharField()
    is_english_outdated = s.BooleanField(help_text="If so, the English version is not served.")

    class Meta:
        model = Entry
        fields = [
            "id",
            "revision",
            "question",
            "similar",
            "answer",
            "english_question",
            "english_answer",
            "is_english_outdated",
            "status",
            "origin",
            "confidence",
            "document",
            "passage",
            "evidence",
            "short_answer",
            "doubt",
            "former_evidence",
            "updated_at",
        ]


class RevisionSerializer(s.ModelSerializer[Revision]):
    similar = s.ListField(child=s.CharField(), source="similar_questions")
    author = s.CharField(source="author_name", help_text="Empty for the site or a command.")

    class Meta:
        model = Revision
        fields = [
            "number",
            "action",
            "author",
            "created_at",
            "question",
            "similar",
            "answer",
            "english_question",
            "english_answer",
            "status",
        ]


class FilterSerializer(s.Serializer[None]):
    q = s.CharField(required=False, help_text="Words in a question or the answer.")
    status = s.ChoiceField(list(map(str, SHELVES)), required=False)
    origin = s.ChoiceField(Origin.values, required=False)
    document = s.CharField(required=False, help_text="A document's name.")
    least = s.FloatField(required=False, help_text="The lowest confidence.")
    order = s.ChoiceField(["reading", "changed"], required=False, help_text="Default: confidence.")


class NewEntrySerializer(s.Serializer[None]):
    question = s.CharField()
    answer = s.CharField()
    similar = s.ListField(child=s.CharField(), required=False)
    status = s.ChoiceField(Status.choices, required=False, help_text="A new entry is a draft.")
    english_question = s.CharField(required=False, allow_blank=True)
    english_answer = s.CharField(
        required=False, allow_blank=True, help_text="Give it again whenever the answer changes."
    )


class SeenSerializer(s.Serializer[None]):
    revision = s.IntegerField(
        help_text="As last read. If there is a later one, nothing is changed."
    )


class ChangeSerializer(SeenSerializer, NewEntrySerializer):
    question = s.CharField(required=False)
    answer = s.CharField(required=False)


class SeenEntrySerializer(SeenSerializer):
    id = s.IntegerField()


class MoveSerializer(s.Serializer[None]):
    status = s.ChoiceField(Status.choices)
    entries = s.ListField(child=SeenEntrySerializer(), max_length=MAX_AT_ONCE)


class RefusedEntrySerializer(s.Serializer[None]):
    id = s.IntegerField()
    detail = s.CharField()


class MovedSerializer(s.Serializer[object]):
    changed = EntrySerializer(many=True)
    refused = RefusedEntrySerializer(many=True)
