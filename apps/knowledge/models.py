from collections.abc import Collection

from django.conf import settings
from django.db import models
from django.db.models.functions import RowNumber
from django.utils.translation import gettext_lazy as _

from apps.domains.models import Domain
from wenqu.knowledge.conceptnet import LONGEST_WORD
from wenqu.knowledge.facts import Fact

# A common word has thousands of facts, most of them given by one person once.
STRONGEST = 12


class Relation(models.TextChoices):
    """Those that editors may choose, under ConceptNet's names."""

    SYNONYM = "Synonym", _("means the same as")
    IS_A = "IsA", _("is a kind of")
    PART_OF = "PartOf", _("is part of")
    MANNER_OF = "MannerOf", _("is a way of")
    MADE_OF = "MadeOf", _("is made of")
    AT_LOCATION = "AtLocation", _("is found at")
    USED_FOR = "UsedFor", _("is used for")
    HAS_A = "HasA", _("has")
    HAS_PROPERTY = "HasProperty", _("has the property")


class StoredFact(models.Model):
    """Both ends are folded."""

    start = models.CharField(max_length=LONGEST_WORD)
    relation = models.CharField(max_length=40)
    end = models.CharField(max_length=LONGEST_WORD)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.start} {self.relation} {self.end}"


class ConceptNetQuerySet(models.QuerySet["ConceptNetFact"]):
    def about(self, words: Collection[str], language: str) -> list[Fact]:
        """For each word and relation, those with the most support."""
        place = models.Window(
            RowNumber(), partition_by=["start", "relation"], order_by=["-weight", "pk"]
        )
        rows = self.filter(language=language, start__in=list(words)).annotate(place=place)
        strongest = rows.filter(place__lte=STRONGEST).order_by("start", "place", "relation")
        found = strongest.values_list("start", "relation", "end")
        return [Fact(start, relation, end, "conceptnet") for start, relation, end in found]


class ConceptNetFact(StoredFact):
    """Shared by every domain of its language."""

    language = models.CharField(max_length=10)
    weight = models.FloatField()

    objects = ConceptNetQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["language", "start", "relation", "end"], name="conceptnet_fact_once"
            )
        ]


class DomainFactQuerySet(models.QuerySet["DomainFact"]):
    def stating(self, fact: Fact) -> "DomainFactQuerySet":
        ends = models.Q(start=fact.start, end=fact.end)
        if fact.relation == Relation.SYNONYM:
            ends |= models.Q(start=fact.end, end=fact.start)
        return self.filter(ends, relation=fact.relation)

    def mentioning(self, text: str) -> "DomainFactQuerySet":
        return self.filter(models.Q(start__contains=text) | models.Q(end__contains=text))


class DomainFact(StoredFact):
    """What an editor added or, if `is_ignored`, a shared fact that this domain must not use."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="facts")
    is_ignored = models.BooleanField(default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = DomainFactQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["domain", "end"])]
        constraints = [
            models.UniqueConstraint(
                fields=["domain", "start", "relation", "end"], name="domain_fact_once"
            ),
            models.CheckConstraint(
                condition=~models.Q(start=models.F("end")), name="domain_fact_links_two_words"
            ),
        ]

    @property
    def readings(self) -> list[Fact]:
        """A synonym holds both ways."""
        ends = [(self.start, self.end), (self.end, self.start)]
        ways = ends if self.relation == Relation.SYNONYM else ends[:1]
        return [Fact(start, self.relation, end, "editor") for start, end in ways]
