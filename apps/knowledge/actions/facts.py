"""What editors do with a domain's facts."""

from collections.abc import Sequence

from django.db import transaction

from apps.accounts.models import Visitor
from apps.domains.models import Domain
from wenqu.knowledge.facts import Fact


@transaction.atomic
def record(domain: Domain, facts: Sequence[Fact], user: Visitor, ignored: bool = False) -> None:
    """Adds the facts, or has the domain ignore them. The later decision on a fact stands."""
    domain.lock()
    for fact in facts:
        domain.facts.stating(fact).delete()
        domain.facts.create(
            start=fact.start,
            relation=fact.relation,
            end=fact.end,
            is_ignored=ignored,
            created_by_id=user.pk,
        )
