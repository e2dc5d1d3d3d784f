"""Taking exchanges out of the log, and out of everything that was made from it."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from apps.bank.models import Miss
from apps.chat.models import Exchange, digest_of
from apps.domains.models import Domain
from apps.insights.actions.count import count_again, count_all
from apps.insights.days import start_of
from apps.insights.models import Policy

# Few enough that an asker never waits long for SQLite's one writer.
BATCH = 500


def erase_conversation(domain: Domain, conversation: str) -> int:
    """Only the asker knows a conversation's id. Gives the number of exchanges erased."""
    # Asked for by digest alone, or SQLite would search the whole domain's log.
    rows = Exchange.objects.filter(conversation_digest=digest_of(conversation))
    found = rows.values_list("pk", "domain", "created_at")
    own = {pk: at for pk, domain_id, at in found if domain_id == domain.pk}
    with transaction.atomic():
        _delete(domain, list(own))
        count_again(domain, own.values(), questions={}, unanswered={})
    return len(own)


def keep_logs_for(domain: Domain, days: int | None) -> None:
    Policy.objects.update_or_create(domain=domain, defaults={"keep_days": days})


def expire(domain: Domain) -> None:
    """Whole days go, once they have been counted."""
    keep_days = Policy.of(domain).keep_days
    if keep_days is None:
        return
    first_kept = timezone.localdate() - timedelta(keep_days)
    count_all(domain, before=first_kept)
    domain.days.filter(day__lt=first_kept, is_expired=False).update(
        is_expired=True, is_final=True, version=F("version") + 1, questions={}, unanswered={}
    )
    old = domain.exchanges.filter(created_at__lt=start_of(first_kept))
    while ids := list(old.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            _delete(domain, ids)


def _delete(domain: Domain, ids: Collection[UUID]) -> None:
    """A group in the inbox is named after a question, so it is renamed or goes too."""
    domain.lock()
    topics = list(
        domain.topics.filter(pk__in=Miss.objects.filter(exchange__in=ids).values("topic"))
    )
    Exchange.objects.filter(pk__in=ids).only("pk").delete()
    for topic in topics:
        left = topic.misses.values_list("exchange__question", flat=True)
        if not left.exists():
            topic.delete()
        elif not left.filter(exchange__question=topic.question).exists():
            domain.topics.filter(pk=topic.pk).update(question=left[0])
