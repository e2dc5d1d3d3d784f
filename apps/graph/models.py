import hashlib
from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.bank.models import Entry
from apps.domains.models import Domain
from wenqu.graph import triple as engine
from wenqu.graph.files.batch import MAX_INDEXED, MAX_RELATION, MAX_SUBJECT
from wenqu.graph.names import LONGEST_NAME


def target_of(value: str) -> str:
    """An object as it is indexed: itself, or its digest if it is too long for an index."""
    return value if len(value) <= MAX_INDEXED else hashlib.sha256(value.encode()).hexdigest()


class Statement(models.Model):
    subject = models.CharField(_("Subject"), max_length=MAX_SUBJECT)
    relation = models.CharField(_("Relation"), max_length=MAX_RELATION)
    object = models.TextField(_("Object"))
    target = models.CharField(max_length=MAX_INDEXED)
    # The file or entry that it came from. Empty if an editor wrote it.
    source = models.CharField(max_length=255, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.subject}｜{self.relation}｜{self.object}"

    @classmethod
    def fields_for(cls, triple: engine.Triple) -> dict[str, Any]:
        texts = {"subject": triple.subject, "relation": triple.relation, "object": triple.object}
        return texts | {"target": target_of(triple.object), "source": triple.origin[:255]}

    @property
    def fact(self) -> engine.Triple:
        return engine.Triple(self.subject, self.relation, self.object, self.pk, self.source)


class TripleQuerySet(models.QuerySet["Triple"]):
    def facts(self, limit: int | None = None) -> list[engine.Triple]:
        """In the order of their making. Sorting in SQL would keep a limit from ending the scan."""
        rows = self.values_list("subject", "relation", "object", "pk", "source")[:limit]
        return sorted((engine.Triple(*row) for row in rows), key=lambda fact: fact.id)

    def ending_at(self, objects: Iterable[str]) -> "TripleQuerySet":
        return self.filter(target__in=[target_of(value) for value in objects])

    def saying(self, fact: engine.Triple) -> "TripleQuerySet":
        return self.ending_at([fact.object]).filter(subject=fact.subject, relation=fact.relation)


class Triple(Statement):
    """Change it only through `apps.graph.actions`, which keep names and entries in step."""

    # Every index begins with the domain; one on the domain alone would tempt the planner.
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="triples", db_index=False)
    author_name = models.CharField(max_length=150, blank=True)

    objects = TripleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["domain", "target", "relation"]),
            models.Index(fields=["domain", "source"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["domain", "subject", "relation", "target"], name="same_triple_once"
            )
        ]


class Candidate(Statement):
    """A triple that was found in a text. Once decided it stays, so as not to come back."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="candidates")
    evidence = models.TextField()
    is_decided = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["domain", "subject", "relation", "target"], name="same_candidate_once"
            )
        ]


class Alias(models.Model):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="aliases")
    entity = models.CharField(max_length=MAX_SUBJECT)
    name = models.CharField(_("Another name"), max_length=MAX_SUBJECT)
    author_name = models.CharField(max_length=150, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["domain", "entity", "name"], name="same_alias_once")
        ]

    def __str__(self) -> str:
        return self.name


class Name(models.Model):
    """The index of `wenqu.graph.names`, made from the triples and aliases."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="graph_names", db_index=False)
    key = models.CharField(max_length=LONGEST_NAME)
    spelling = models.CharField(max_length=LONGEST_NAME)
    node = models.CharField(max_length=MAX_INDEXED)

    class Meta:
        indexes = [models.Index(fields=["domain", "node"])]
        constraints = [
            models.UniqueConstraint(
                fields=["domain", "key", "spelling", "node"], name="same_name_once"
            )
        ]

    def __str__(self) -> str:
        return self.key


class Template(models.Model):
    """A way to ask for a relation: pinned by an editor, or learned from published entries."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="templates")
    relation = models.CharField(max_length=MAX_RELATION)
    text = models.TextField()
    is_pinned = models.BooleanField()
    author_name = models.CharField(max_length=150, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["domain", "relation", "is_pinned"], name="one_pinned_one_learned"
            )
        ]

    def __str__(self) -> str:
        return self.text


class Basis(models.Model):
    """The query that an entry's answer came from, so that it can be run again."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="basis")
    key = models.CharField(max_length=40, db_index=True)
    form = models.JSONField()
    # Set if it asks for one relation of one subject.
    subject = models.CharField(max_length=MAX_SUBJECT, blank=True, db_index=True)
    relation = models.CharField(max_length=MAX_RELATION, blank=True)

    def __str__(self) -> str:
        return str(self.entry)


class Drafted(models.Model):
    """A query that generation has worded. `stamp` changes with its answer or its template."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="drafted_queries")
    key = models.CharField(max_length=40)
    stamp = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "key"], name="query_drafted_once")]

    def __str__(self) -> str:
        return self.key
