import uuid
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
    # Scanned or garbled pages of a PDF, which gave no passages.
    unread_pages = models.JSONField(default=list)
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


@receiver(post_delete, sender=Version)
def _delete_file(instance: Version, **kwargs: Any) -> None:
    transaction.on_commit(partial(instance.file.delete, save=False))


class PassageQuerySet(models.QuerySet["Passage"]):
    def citable(self, domain: Domain) -> "PassageQuerySet":
        """In reading order."""
        current = self.filter(version__domain=domain, version__is_current=True)
        return current.order_by("version__document_id", "position")


class Passage(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="passages")
    position = models.PositiveIntegerField()
    text = models.TextField()
    heading = models.TextField(blank=True)
    clause = models.TextField(blank=True, db_index=True)
    page = models.PositiveIntegerField(null=True)
    is_row = models.BooleanField(default=False)

    objects = PassageQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "position"], name="one_passage_a_position")
        ]

    def __str__(self) -> str:
        return self.clause or self.text[:30]
