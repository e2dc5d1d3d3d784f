"""Searching the log. It is paged by time and never counted, so its size hardly matters."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.chat.models import Exchange
from apps.domains.models import Domain
from wenqu.sheets.writing import Sheet, Value

# No index holds the answers, so one page looks for words in only this many of a domain's.
ANSWERS_A_PAGE = 20_000
MOST_EXPORTED = 50_000
EPOCH, TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
COLUMNS = (
    *("time", "domain", "conversation", "channel", "question", "understood", "outcome"),
    *("source", "answer", "cited", "confidence", "rating", "milliseconds"),
)


@dataclass(frozen=True)
class Cursor:
    """A place in the log. A page holds what came before it."""

    at: datetime
    id: UUID

    def __str__(self) -> str:
        return f"{(self.at - EPOCH) // TICK}-{self.id.hex}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        ticks, _dash, id_ = text.partition("-")
        return cls(EPOCH + int(ticks) * TICK, UUID(id_))


@dataclass(frozen=True)
class LogPage:
    exchanges: list[Exchange]
    next: Cursor | None
    # Set if the page is short only because the search of the answers stopped here.
    searched_to: datetime | None = None


@dataclass(frozen=True)
class Search:
    """`indexed` is met from the log's index alone; `in_answers` has to read rows.

    The index begins with the domain, so several domains' rows have to be sorted together.
    """

    domains: Sequence[Domain]
    indexed: Q
    in_answers: Q

    def page(self, before: Cursor | None, size: int) -> LogPage:
        log = self._before(before)
        floor = self._time_past(log, ANSWERS_A_PAGE) if self.in_answers else None
        log = _since(log, floor).filter(self.in_answers)
        if len(self.domains) > 1:
            # Nothing older than what fills one domain's page can be on it, so few rows are sorted.
            log = _since(log, self._time_past(log, size))
        found = [Cursor(*row) for row in self._own(log).values_list("created_at", "pk")[: size + 1]]
        rows = Exchange.objects.select_related("domain").in_bulk([c.id for c in found[:size]])
        shown = [rows[cursor.id] for cursor in found[:size] if cursor.id in rows]
        if len(found) > size:
            return LogPage(shown, found[size - 1])
        return LogPage(shown, Cursor(floor, UUID(int=0)) if floor else None, floor)

    def sheet(self) -> Sheet:
        log = self._own(self._before(None).filter(self.in_answers))
        if log.order_by()[: MOST_EXPORTED + 1].count() > MOST_EXPORTED:
            message = _("An export can have at most %(limit)s rows. Choose fewer days.")
            raise ValidationError(message % {"limit": f"{MOST_EXPORTED:,}"}, code="too_many")
        slugs = {domain.pk: domain.slug for domain in self.domains}
        exchanges = log.defer("trace")[:MOST_EXPORTED].iterator()
        return Sheet(COLUMNS, (_row(each, slugs[each.domain_id]) for each in exchanges))

    def _before(self, cursor: Cursor | None) -> QuerySet[Exchange]:
        """Of any domain."""
        log = Exchange.objects.filter(self.indexed)
        if cursor is None:
            return log
        earlier = Q(created_at__lt=cursor.at) | Q(pk__lt=cursor.id)
        return log.filter(earlier, created_at__lte=cursor.at)

    def _own(self, log: QuerySet[Exchange]) -> QuerySet[Exchange]:
        # With no bound on the time, SQLite would read every wide row instead of the log's index.
        # It seeks to the first bound that it is given, so this loosest one comes last.
        own = log.filter(domain__in=self.domains, created_at__gte=EPOCH)
        return own.order_by("-created_at", "-pk")

    def _time_past(self, log: QuerySet[Exchange], count: int) -> datetime | None:
        """Going back, the time at which some domain first has more than `count` of these rows."""
        times = log.filter(domain=OuterRef("pk")).order_by("-created_at").values("created_at")
        domains = Domain.objects.filter(pk__in=[domain.pk for domain in self.domains])
        found = domains.values_list(Subquery(times[count : count + 1]), flat=True)
        return max(filter(None, found), default=None)


def _since(log: QuerySet[Exchange], time: datetime | None) -> QuerySet[Exchange]:
    return log.filter(created_at__gte=time) if time else log


def _row(exchange: Exchange, slug: str) -> list[Value]:
    reply = exchange.reply
    return [
        timezone.localtime(exchange.created_at).isoformat(timespec="seconds"),
        *(slug, exchange.conversation_digest[:16], exchange.channel),
        *(exchange.question, reply.get("understood", ""), exchange.outcome),
        *(exchange.origin, reply.get("answer", ""), places_cited(reply)),
        *(f"{exchange.confidence:.3f}", exchange.rating, str(exchange.milliseconds)),
    ]


def places_cited(reply: dict[str, Any]) -> list[str]:
    places = (f"{c['document']} {c['clause']}".strip() for c in reply.get("citations", ()))
    return list(dict.fromkeys(filter(None, places)))


def conversation_around(exchange: Exchange, reach: int = 10) -> list[Exchange]:
    """The turns on each side of it, and itself, in order."""
    # Asked for by digest alone, or SQLite would search the whole domain's log.
    same = Exchange.objects.filter(conversation_digest=exchange.conversation_digest).defer("trace")
    earlier = same.filter(created_at__lte=exchange.created_at).order_by("-created_at")[: reach + 1]
    later = same.filter(created_at__gt=exchange.created_at).order_by("created_at")[:reach]
    turns = [*reversed(list(earlier)), *later]
    return [turn for turn in turns if turn.domain_id == exchange.domain_id]
