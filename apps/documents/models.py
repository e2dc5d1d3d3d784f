import hashlib
import uuid
from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from apps.domains.models import Domain
from apps.jobs.models import Job

MAX_NAME_LENGTH = 200


class Document(models.Model):
    """What stays the same when a file is replaced. It exists once a version has been read."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=255)
    superseded_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="supersedes"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["domain", "name"], name="one_document_a_name"),
            models.CheckConstraint(
                condition=~models.Q(superseded_by=models.F("id")), name="not_superseded_by_itself"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.domain.slug, self.pk])


def stored_name(version: "Version", given: str) -> str:
    """Nothing that a user typed reaches the file system."""
    return f"{version.domain_id}/{uuid.uuid4().hex}"


class VersionQuerySet(models.QuerySet["Version"]):
    def current(self) -> "VersionQuerySet":
        return self.filter(is_current=True)

    def counted(self) -> "VersionQuerySet":
        enabled = models.Q(passages__is_disabled=False)
        return self.annotate(passage_count=models.Count("passages", filter=enabled))


class Version(models.Model):
    """An uploaded file. It belongs to its job until it is searchable, and only then is cited.

    The engine knows a document by the id of its current version, so a replacement is indexed
    beside the file that it replaces and takes over in one transaction.
    """

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="versions")
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="versions")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="version")
    is_current = models.BooleanField(default=False)
    name = models.CharField(max_length=255)
    title = models.TextField(blank=True)
    file = models.FileField(upload_to=stored_name)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    # Where a web page came from. Until its job has fetched it, there is no file.
    address = models.TextField(blank=True)
    # An Office file as a PDF, made when an editor first looks at its pages.
    preview = models.FileField(upload_to=stored_name, blank=True)
    # Pages that show something, but in which OCR found no words.
    unread_pages = models.JSONField(default=list)
    # The code of its language, if that is plainly not the domain's.
    foreign_language = models.CharField(max_length=10, blank=True)
    # Changes whenever the passages do, which tells an index that it is behind.
    stamp = models.UUIDField(default=uuid.uuid4)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["document"], condition=models.Q(is_current=True), name="one_current_version"
            ),
            models.UniqueConstraint(
                fields=["domain", "sha256"],
                condition=models.Q(is_current=True),
                name="same_bytes_once",
            ),
            models.CheckConstraint(
                condition=models.Q(is_current=True, document__isnull=False, job__isnull=True)
                | models.Q(is_current=False, job__isnull=False),
                name="version_is_current_or_has_a_job",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def faults(self) -> dict[str, Any]:
        """Those that it has, of which editors are warned."""
        found = {"unread_pages": self.unread_pages, "foreign_language": self.foreign_language}
        return {name: value for name, value in found.items() if value}


@receiver(post_delete, sender=Version)
def _delete_file(instance: Version, **kwargs: Any) -> None:
    for file in (instance.file, instance.preview):
        transaction.on_commit(partial(file.delete, save=False))


class Figure(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="figures")
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "number"], name="one_figure_a_number")
        ]

    def __str__(self) -> str:
        return str(self.number)


class Correction(models.Model):
    """A run of passages that editors have changed, and the passages that were read there."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="corrections")
    # Each as `Passage.content` gives it.
    before = models.JSONField()

    def __str__(self) -> str:
        return str(self.before[0]["text"][:30])


class PassageQuerySet(models.QuerySet["Passage"]):
    def citable(self, domain: Domain) -> "PassageQuerySet":
        """In reading order."""
        current = self.filter(version__domain=domain, version__is_current=True)
        return current.order_by("version__document_id", "position")

    def labelled(self, labels: Collection[str]) -> "PassageQuerySet":
        """Those clauses, figures and tables' rows."""
        return self.filter(models.Q(clause__in=labels, is_row=False) | models.Q(anchor__in=labels))


class EnabledPassages(models.Manager["Passage"]):
    def get_queryset(self) -> PassageQuerySet:
        return PassageQuerySet(self.model, using=self._db).filter(is_disabled=False)

    def citable(self, domain: Domain) -> PassageQuerySet:
        return self.get_queryset().citable(domain)


class Passage(models.Model):
    """Only `with_disabled` sees a disabled one, so nothing else can search, cite or export it."""

    CONTENT = (
        *("text", "heading", "clause", "page", "is_row", "is_ocr"),
        *("notes", "formulas", "figures", "anchor", "is_disabled"),
    )

    version = models.ForeignKey(Version, models.CASCADE, related_name="passages")
    position = models.PositiveIntegerField()
    text = models.TextField()
    heading = models.TextField(blank=True)
    clause = models.TextField(blank=True, db_index=True)
    page = models.PositiveIntegerField(null=True)
    is_row = models.BooleanField(default=False)
    is_ocr = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    # Each `[text, latex]`.
    formulas = models.JSONField(default=list)
    # Each `[number, width, height]`.
    figures = models.JSONField(default=list)
    # The label of its table or figure, by which other passages refer to it.
    anchor = models.TextField(blank=True, db_index=True)
    is_disabled = models.BooleanField(default=False)
    correction = models.ForeignKey(Correction, models.SET_NULL, null=True, related_name="+")

    objects = EnabledPassages()
    with_disabled = PassageQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "position"], name="one_passage_a_position")
        ]

    def __str__(self) -> str:
        return self.clause or self.text[:30]

    def content(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self.CONTENT}

    @property
    def digest(self) -> str:
        """A form carries it, so that one editor cannot overwrite another's change unseen."""
        return hashlib.sha256(f"{self.heading}\0{self.clause}\0{self.text}".encode()).hexdigest()
