"""Searching the log. It is paged by time and never counted, so its size hardly matters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from heapq import merge
from itertools import islice
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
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


@dataclass(frozen=True, order=True)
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

    Each domain is searched by itself, since the index begins with the domain.
    """

    domains: Sequence[Domain]
    indexed: Q
    in_answers: Q

    def page(self, before: Cursor | None, size: int) -> LogPage:
        logs = [self._before(domain, before) for domain in self.domains]
        floor = _floor(logs) if self.in_answers else None
        if floor:
            logs = [log.filter(created_at__gte=floor) for log in logs]
        heads = (log.filter(self.in_answers).values_list("created_at", "pk") for log in logs)
        found = sorted((Cursor(*row) for head in heads for row in head[: size + 1]), reverse=True)
        rows = Exchange.objects.select_related("domain").in_bulk([c.id for c in found[:size]])
        shown = [rows[cursor.id] for cursor in found[:size] if cursor.id in rows]
        if len(found) > size:
            return LogPage(shown, found[size - 1])
        return LogPage(shown, Cursor(floor, UUID(int=0)) if floor else None, floor)

    def sheet(self) -> Sheet:
        logs = [self._before(domain, None).filter(self.in_answers) for domain in self.domains]
        if sum(log.order_by()[: MOST_EXPORTED + 1].count() for log in logs) > MOST_EXPORTED:
            message = _("An export can have at most %(limit)s rows. Choose fewer days.")
            raise ValidationError(message % {"limit": f"{MOST_EXPORTED:,}"}, code="too_many")
        return Sheet(COLUMNS, islice(_rows(logs), MOST_EXPORTED))

    def _before(self, domain: Domain, cursor: Cursor | None) -> QuerySet[Exchange]:
        log = domain.exchanges.filter(self.indexed).order_by("-created_at", "-pk")
        if cursor is None:
            return log
        earlier = Q(created_at__lt=cursor.at) | Q(pk__lt=cursor.id)
        return log.filter(earlier, created_at__lte=cursor.at)


def _floor(logs: Sequence[QuerySet[Exchange]]) -> datetime | None:
    times = (log.order_by("-created_at").values_list("created_at", flat=True) for log in logs)
    return max((at for each in times for at in each[ANSWERS_A_PAGE:][:1]), default=None)


def _rows(logs: Sequence[QuerySet[Exchange]]) -> Iterator[list[Value]]:
    streams = [log.defer("trace").iterator() for log in logs]
    for exchange in merge(*streams, key=lambda each: each.created_at, reverse=True):
        reply = exchange.reply
        yield [
            timezone.localtime(exchange.created_at).isoformat(timespec="seconds"),
            *(exchange.domain.slug, exchange.conversation_digest[:16], exchange.channel),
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
