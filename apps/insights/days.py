"""Days are those of the site's time zone."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from apps.chat.models import Exchange
from apps.domains.models import Domain


def start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


def end_of(day: date) -> datetime:
    return start_of(day + timedelta(1))


def days_between(first: date, last: date) -> list[date]:
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def logged_on(domain: Domain, day: date) -> QuerySet[Exchange]:
    return domain.exchanges.filter(created_at__gte=start_of(day), created_at__lt=end_of(day))


def logged_days(domains: Collection[Domain]) -> dict[int, list[date]]:
    """By the id of each domain that has a log: from its first exchange's day to its last's."""
    times = Exchange.objects.filter(domain=OuterRef("pk")).values("created_at")
    ends = Domain.objects.filter(pk__in=[domain.pk for domain in domains]).values_list(
        "pk", *(Subquery(times.order_by(order)[:1]) for order in ("created_at", "-created_at"))
    )
    return {
        pk: days_between(timezone.localdate(first), timezone.localdate(last))
        for pk, first, last in ends
        if first
    }
