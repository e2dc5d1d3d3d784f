import hashlib
import uuid

from django.conf import settings
from django.db import models

from apps.domains.models import Domain
from wenqu.answering.reply import Outcome


def digest_of(conversation: str) -> str:
    return hashlib.sha256(conversation.encode(errors="replace")).hexdigest()


class Exchange(models.Model):
    """A question and its reply, with personal numbers masked in both."""

    class Channel(models.TextChoices):
        PAGE = "page"
        API = "api"
        COMMAND = "command"
        WIDGET = "widget"
        OPENAI = "openai"
        MCP = "mcp"
        WECHAT = "wechat"

    class Rating(models.TextChoices):
        UP = "up"
        DOWN = "down"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="exchanges")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    # The conversation's id proves who asked, so whoever reads the log sees only its digest.
    conversation_digest = models.CharField(max_length=64)
    channel = models.CharField(max_length=10, choices=Channel)
    question = models.TextField()
    outcome = models.CharField(max_length=12, choices=[(o.value, o.value) for o in Outcome])
    # The trace's `origin`, where an index can reach it.
    origin = models.CharField(max_length=12, blank=True)
    # The whole reply with its evidence, which must outlive the documents that it came from.
    reply = models.JSONField()
    # Why it was said: see `wenqu.answering.trace`.
    trace = models.JSONField(default=dict)
    confidence = models.FloatField()
    milliseconds = models.PositiveIntegerField()
    rating = models.CharField(max_length=4, choices=Rating, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            # It has all that the log is filtered by, so that a search reads none of the wide rows.
            models.Index(
                fields=[
                    *("domain", "-created_at", "outcome", "origin"),
                    *("channel", "rating", "confidence", "question"),
                ],
                name="exchange_log",
            ),
            # With the digest alone, SQLite would rather read all the domain's recent exchanges.
            models.Index(
                fields=["conversation_digest", "domain", "created_at"], name="exchange_conversation"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(rating__in=["", "up", "down"]), name="rating_is_known"
            )
        ]

    def __str__(self) -> str:
        return self.question
