"""Everything that a domain knows, in the shape that the engine asks for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Q

from apps.domains.models import Domain
from apps.knowledge.models import ConceptNetFact, Relation
from wenqu.knowledge import starter_knowledge
from wenqu.knowledge.facts import Fact, Knowledge
from wenqu.packs import Pack


@dataclass(frozen=True)
class DomainKnowledge:
    domain: Domain

    def about(self, words: Collection[str]) -> Sequence[Fact]:
        """The editors' facts, then the pack's, then ConceptNet's, in two queries."""
        touching = Q(start__in=list(words)) | Q(end__in=list(words), relation=Relation.SYNONYM)
        own = list(self.domain.facts.filter(touching).order_by("pk"))
        ignored = {fact for row in own if row.is_ignored for fact in row.readings}
        facts = [
            *(fact for row in own for fact in row.readings if fact.start in words),
            *starter_knowledge(Pack(self.domain.language)).about(words),
            *ConceptNetFact.objects.about(words, self.domain.language),
        ]
        return [fact for fact in dict.fromkeys(facts) if fact not in ignored]


def open_knowledge(domain: Domain) -> Knowledge:
    return DomainKnowledge(domain)
