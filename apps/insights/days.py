"""Days are those of the site's time zone."""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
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


def first_logged_day(domain: Domain) -> date | None:
    first = domain.exchanges.order_by("created_at").values_list("created_at", flat=True).first()
    return timezone.localdate(first) if first else None
