"""Counting each day of the log once, so that a dashboard never reads the log itself."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from apps.bank.wording import spelling
from apps.domains.models import Domain
from apps.insights.days import end_of, logged_days, logged_on
from apps.insights.latency import bucket_of
from apps.insights.models import Day
from wenqu.answering.reply import Outcome

# Of a day's questions, and of its unanswered ones, only the most asked are kept.
KEPT_QUESTIONS = 200
# A question asked at midnight is logged and rated a little later.
SETTLING = timedelta(hours=1)
# The rows that a page counts for itself, and what a day costs besides. The worker does the rest.
PAGE_ROWS, DAY_ROWS = 10_000, 100


def uncounted(domains: Collection[Domain]) -> list[tuple[Domain, date]]:
    """The latest first."""
    is_final = {(pk, day): False for pk, days in logged_days(domains).items() for day in days}
    stored = Day.objects.filter(domain__in=domains).values_list("domain", "day", "is_final")
    is_final |= {(pk, day): final for pk, day, final in stored}
    by_id = {domain.pk: domain for domain in domains}
    waiting = [(by_id[pk], day) for (pk, day), final in is_final.items() if not final]
    return sorted(waiting, key=lambda pair: pair[1], reverse=True)


def count_all(domain: Domain, before: date = date.max) -> None:
    for _, day in uncounted([domain]):
        if day < before:
            count_day(domain, day)


def count_briefly(domains: Collection[Domain], first: date, last: date) -> bool:
    """Whether that was everything."""
    left, is_whole = PAGE_ROWS, True
    for domain, day in filter(lambda pair: first <= pair[1] <= last, uncounted(domains)):
        left -= DAY_ROWS
        if left < 0:
            return False
        if (rows := logged_on(domain, day)[: left + 1].count()) > left:
            is_whole = False
        else:
            count_day(domain, day)
            left -= rows
    return is_whole


def count_day(domain: Domain, day: date) -> None:
    row, _ = domain.days.get_or_create(day=day)
    is_final = timezone.now() > end_of(day) + SETTLING
    unchanged = domain.days.filter(pk=row.pk, version=row.version, is_expired=False)
    unchanged.update(is_final=is_final, **_counts(domain, day))


def count_again(domain: Domain, times: Iterable[datetime], **meanwhile: Any) -> None:
    """For when exchanges of these times have been rated or erased."""
    changed = domain.days.filter(day__in=set(map(timezone.localdate, times)), is_expired=False)
    changed.update(is_final=False, version=F("version") + 1, **meanwhile)


def most_asked(questions: Counter[str], language: str, limit: int) -> dict[str, int]:
    """Spellings of one question count together, under the commonest."""
    names: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for question, count in questions.most_common():
        merged[names.setdefault(spelling(question, language), question)] += count
    return dict(merged.most_common(limit))


def _counts(domain: Domain, day: date) -> dict[str, Any]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    rows = logged_on(domain, day).values_list(
        "question", "outcome", "rating", "milliseconds", "reply"
    )
    for question, outcome, rating, milliseconds, reply in rows.iterator():
        counts["outcomes"][outcome] += 1
        counts["ratings"].update(filter(None, [rating]))
        counts["cited"].update({c["document"] for c in reply.get("citations", ())} - {""})
        if outcome != Outcome.SMALLTALK:
            whole = reply.get("understood") or question
            counts["latencies"][bucket_of(milliseconds)] += 1
            counts["questions"][whole] += 1
            counts["unanswered"].update([whole] if outcome == Outcome.DECLINED else [])
    return {name: counts[name] for name in ("outcomes", "ratings", "latencies", "cited")} | {
        name: most_asked(counts[name], domain.language, KEPT_QUESTIONS)
        for name in ("questions", "unanswered")
    }
