"""The API's shapes. A reply is built by the engine; here it is only described."""

from rest_framework import serializers as s

from apps.chat.actions.search import MOST_PASSAGES
from apps.chat.models import Exchange
from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.answering.reply import Outcome


class QuestionSerializer(s.Serializer):
    question = s.CharField(allow_blank=True, help_text=f"Up to {MAX_QUESTION_LENGTH} characters.")
    conversation = s.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        max_length=100,
        help_text="From an earlier reply, to continue its conversation.",
    )


class RatingSerializer(s.Serializer):
    conversation = s.CharField(max_length=100, help_text="From the reply that is rated.")
    rating = s.ChoiceField(Exchange.Rating.values)


class CitationSerializer(s.Serializer):
    document = s.CharField()
    clause = s.CharField(allow_blank=True)
    page = s.IntegerField(allow_null=True)
    text = s.CharField()
    notes = s.CharField(allow_blank=True, help_text="Of the table that the passage is a row of.")
    ocr = s.BooleanField(help_text="The text was recognised in a picture.")


class SearchSerializer(s.Serializer):
    q = s.CharField(help_text=f"Up to {MAX_QUESTION_LENGTH} characters.")
    limit = s.IntegerField(min_value=1, max_value=MOST_PASSAGES, default=5)


class FoundPassageSerializer(CitationSerializer):
    id = s.IntegerField()
    superseded = s.BooleanField(help_text="Its document is no longer in force.")


class FoundSerializer(s.Serializer):
    passages = FoundPassageSerializer(many=True)


class PartSerializer(s.Serializer):
    text = s.CharField()
    source = s.ChoiceField(["question", "passage", "knowledge", "vocabulary"])  # type: ignore[assignment]


class FactSerializer(s.Serializer):
    start = s.CharField()
    relation = s.CharField()
    end = s.CharField()
    origin = s.CharField(help_text="pack, conceptnet or editor.")


class AlternativeSerializer(s.Serializer):
    answer = s.CharField()
    citations = CitationSerializer(many=True)


class ReplySerializer(s.Serializer):
    outcome = s.ChoiceField([outcome.value for outcome in Outcome])
    answered = s.BooleanField()
    answer = s.CharField()
    short_answer = s.CharField(allow_blank=True)
    polarity = s.ChoiceField(["yes", "no"], allow_null=True)
    confidence = s.FloatField()
    citations = CitationSerializer(many=True)
    parts = PartSerializer(many=True)
    alternatives = AlternativeSerializer(many=True)
    nearest = CitationSerializer(many=True)
    suggestions = s.ListField(child=s.CharField())
    facts = FactSerializer(many=True)
    understood = s.CharField(allow_blank=True, help_text="What a follow-up was taken to mean.")
    conversation = s.CharField()
    exchange = s.UUIDField()


class ErrorSerializer(s.Serializer):
    code = s.CharField()
    detail = s.CharField()
    field = s.CharField(required=False)
