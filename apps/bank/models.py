from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from apps.bank.wording import spelling
from apps.chat.models import Exchange
from apps.documents.models import Document, Passage
from apps.domains.models import Domain
from apps.insights.in_force import out_of_force
from apps.jobs.models import Job
from wenqu.answering.library import Span

MAX_SEARCH_WORDS = 12


class Status(models.TextChoices):
    DRAFT = "draft", pgettext_lazy("entry", "Draft")
    PUBLISHED = "published", pgettext_lazy("entry", "Published")
    REJECTED = "rejected", pgettext_lazy("entry", "Rejected")


class Origin(models.TextChoices):
    PASSAGE = "passage", _("Generated from a passage")
    TRIPLE = "triple", _("Generated from a triple")
    SUBGRAPH = "subgraph", _("Generated from several triples")
    MANUAL = "manual", _("Written by hand")
    IMPORT = "import", _("Imported from a sheet")
    INBOX = "inbox", _("Written from the inbox")


GENERATED = (Origin.PASSAGE, Origin.TRIPLE, Origin.SUBGRAPH)


class Doubt(models.TextChoices):
    """Why an entry has to be looked at again."""

    CHANGED = "changed", _("Its evidence has changed.")
    DELETED = "deleted", _("Its evidence has been deleted.")
    SUPERSEDED = "superseded", _("Its document has been superseded.")


class Content(models.Model):
    """What the history keeps of an entry, and what undoing restores."""

    question = models.TextField()
    # One a line.
    similar = models.TextField(blank=True)
    answer = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    doubt = models.CharField(max_length=10, choices=Doubt, blank=True)
    # The evidence as it was when the doubt arose.
    former_evidence = models.TextField(blank=True)
    english_question = models.TextField(blank=True)
    english_answer = models.TextField(blank=True)
    # The answer as it stood when its English version was last saved.
    english_of = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def similar_questions(self) -> list[str]:
        return self.similar.splitlines()

    @property
    def wordings(self) -> list[str]:
        return [self.question, *self.similar_questions]

    @property
    def is_english_outdated(self) -> bool:
        """The answer has changed without its English version, which may then be wrong."""
        return bool(self.english_answer) and self.english_of != self.answer

    @property
    def translation(self) -> tuple[str, str] | None:
        is_current = self.english_answer and not self.is_english_outdated
        return (self.english_question, self.english_answer) if is_current else None

    def content(self) -> dict[str, str]:
        return {field.name: getattr(self, field.name) for field in Content._meta.fields}


class EntryQuerySet(models.QuerySet["Entry"]):
    def published(self) -> "EntryQuerySet":
        return self.filter(status=Status.PUBLISHED)

    def served(self) -> "EntryQuerySet":
        """Published, and not from a document whose dates leave out today."""
        return self.published().exclude(passage__version__document__in=out_of_force())

    def unreviewed(self) -> "EntryQuerySet":
        """Drafts just as they were generated."""
        return self.filter(status=Status.DRAFT, origin__in=GENERATED, is_reviewed=False, doubt="")

    def by_confidence(self) -> "EntryQuerySet":
        return self.order_by(models.F("confidence").desc(nulls_last=True), "pk")

    def containing(self, words: str, language: str) -> "EntryQuerySet":
        """Those with every word in a question or in the answer."""
        found = self
        for word in words.split()[:MAX_SEARCH_WORDS]:
            asked = models.Q(spellings__contains=spelling(word, language) or word)
            found = found.filter(asked | models.Q(answer__icontains=word))
        return found


class Entry(Content):
    """Change it only through `apps.bank.actions`, which keep its history and its indexes."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="entries")
    origin = models.CharField(max_length=10, choices=Origin)
    confidence = models.FloatField(null=True)
    # A verbatim part of the passage or, where there is none, any text: triples, for instance.
    evidence = models.TextField(blank=True)
    # The short answer's place in the evidence.
    highlight_start = models.PositiveIntegerField(default=0)
    highlight_end = models.PositiveIntegerField(default=0)
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, related_name="entries")
    # The evidence's file. The name outlives the passage.
    document = models.CharField(max_length=255, blank=True)
    # Every wording, a line each, as `spelling` gives it.
    spellings = models.TextField()
    key = models.CharField(max_length=32)
    # Of the question as first written, so that rewording an entry does not bring it back.
    first_key = models.CharField(max_length=32)
    # Once a person has acted on an entry, generation leaves it alone.
    is_reviewed = models.BooleanField(default=False)
    # A change names the revision that its author saw, and is refused if there is a later one.
    revision = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["domain", "status", "id", "revision", "updated_at"]),
            models.Index(fields=["domain", "key"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["domain", "key"],
                condition=models.Q(status="published"),
                name="one_published_answer_a_question",
            ),
            models.CheckConstraint(
                condition=models.Q(status__in=Status.values), name="entry_status_is_known"
            ),
            models.CheckConstraint(
                condition=~models.Q(status="published") | models.Q(doubt=""),
                name="doubted_entry_is_not_served",
            ),
        ]

    def __str__(self) -> str:
        return self.question

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.domain.slug, self.pk])

    @property
    def short_answer(self) -> str:
        return self.evidence[self.highlight_start : self.highlight_end]

    def place_in(self, text: str) -> tuple[Span, Span]:
        """Where the evidence and the short answer lie in a text that holds the evidence."""
        at = max(text.find(self.evidence), 0)
        return (at, at + len(self.evidence)), (at + self.highlight_start, at + self.highlight_end)


class Wording(models.Model):
    """The key of each way that a published entry is asked, which finds it with no model."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="wordings", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32)

    class Meta:
        indexes = [
            models.Index(fields=["domain", "key"]),
            models.Index(fields=["domain", "id"]),
        ]

    def __str__(self) -> str:
        return self.key


class Revision(Content):
    """An entry as it stood after a change."""

    class Action(models.TextChoices):
        CREATED = "created", pgettext_lazy("history", "Created")
        EDITED = "edited", pgettext_lazy("history", "Edited")
        PUBLISHED = "published", pgettext_lazy("history", "Published")
        REJECTED = "rejected", pgettext_lazy("history", "Rejected")
        WITHDRAWN = "withdrawn", pgettext_lazy("history", "Made a draft again")
        IMPORTED = "imported", pgettext_lazy("history", "Updated from a sheet")
        MERGED = "merged", pgettext_lazy("history", "Given more wordings")
        RETURNED = "returned", pgettext_lazy("history", "Sent back to review")
        RELINKED = "relinked", pgettext_lazy("history", "Its evidence came back")
        UNDONE = "undone", pgettext_lazy("history", "Undid a change")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=10, choices=Action)
    # Neither is set for what the site or a command did. The name outlives the account.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    author_name = models.CharField(max_length=150, blank=True)
    is_undone = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["entry", "number"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "number"], name="one_revision_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.action}"


class DraftedText(models.Model):
    """A passage that generation has read, known by its text so that it survives a new version."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="drafted_texts")
    digest = models.CharField(max_length=32)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="drafted_texts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "digest"], name="drafted_once")]

    def __str__(self) -> str:
        return self.digest


class LeftOutRow(models.Model):
    """A row that an import did not take. They are saved in the file's order."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="left_out_rows")
    place = models.TextField()
    # Untranslated, so that each viewer reads it in their own language.
    reason = models.TextField()
    # How the row begins.
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.place

    @property
    def why(self) -> str:
        return gettext(self.reason)


class Topic(models.Model):
    """A group in the inbox: questions that ask the same and got no good answer."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="topics")
    question = models.TextField()
    is_open = models.BooleanField(default=True)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="topics")

    def __str__(self) -> str:
        return self.question


class Miss(models.Model):
    """An exchange that has been sorted into a topic."""

    exchange = models.OneToOneField(Exchange, models.CASCADE, related_name="miss")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="misses")

    def __str__(self) -> str:
        return str(self.exchange)
