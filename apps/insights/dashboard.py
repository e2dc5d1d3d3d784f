"""A period's figures, from the counted days."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from apps.documents.models import Document
from apps.domains.models import Domain
from apps.insights.actions.count import count_briefly, most_asked
from apps.insights.activity import JobHealth, Play, job_health, riddle_play
from apps.insights.days import days_between
from apps.insights.latency import percentile
from apps.insights.models import Day
from wenqu.answering.reply import Outcome

LISTED = 10
# Beyond this many days, a chart has a bar a week.
MOST_BARS = 92


@dataclass
class Figures:
    """Of the days from `day` on. Small talk counts as no question."""

    day: date
    outcomes: Counter[str] = field(default_factory=Counter)
    ratings: Counter[str] = field(default_factory=Counter)
    latencies: Counter[str] = field(default_factory=Counter)

    def add(self, day: Day) -> None:
        self.outcomes.update(day.outcomes)
        self.ratings.update(day.ratings)
        self.latencies.update(day.latencies)

    @property
    def asked(self) -> int:
        return self.outcomes.total() - self.outcomes[Outcome.SMALLTALK]

    @property
    def answered(self) -> int:
        return self.outcomes[Outcome.ANSWERED]

    @property
    def answer_rate(self) -> float | None:
        return self.answered / self.asked if self.asked else None

    @property
    def rated(self) -> int:
        return self.ratings.total()

    @property
    def satisfaction(self) -> float | None:
        return self.ratings["up"] / self.rated if self.rated else None

    @property
    def median(self) -> int | None:
        return percentile(self.latencies, 0.5)

    @property
    def p95(self) -> int | None:
        return percentile(self.latencies, 0.95)


@dataclass(frozen=True)
class Ranked:
    domain: Domain
    text: str
    count: int


@dataclass(frozen=True)
class Dashboard:
    since: date
    until: date
    # False while the worker has yet to count some of the days.
    is_whole: bool
    total: Figures
    days_a_point: int
    series: list[Figures]
    questions: list[Ranked]
    unanswered: list[Ranked]
    most_cited: list[Ranked]
    never_cited: list[Document]
    jobs: JobHealth
    riddles: Play


def dashboard(domains: Sequence[Domain], since: date, until: date, site: bool = False) -> Dashboard:
    """With `site`, the jobs and riddles that belong to no domain count too."""
    is_whole = count_briefly(domains, since, until)
    days = list(Day.objects.filter(domain__in=domains, day__range=(since, until)))
    dates = days_between(since, until)
    step = 1 if len(dates) <= MOST_BARS else 7
    total, series = Figures(since), [Figures(first) for first in dates[::step]]
    for day in days:
        total.add(day)
        series[(day.day - since).days // step].add(day)
    cited = _summed(domains, days, "cited")
    documents = Document.objects.filter(domain__in=domains).select_related("domain").order_by("pk")
    return Dashboard(
        *(since, until, is_whole, total, step, series),
        _top_questions(_summed(domains, days, "questions")),
        _top_questions(_summed(domains, days, "unanswered")),
        _top(Ranked(domain, *row) for domain in domains for row in cited[domain].items()),
        [document for document in documents if document.name not in cited[document.domain]],
        job_health(domains, since, until, site),
        riddle_play(domains, since, until, site),
    )


def _summed(
    domains: Sequence[Domain], days: Sequence[Day], name: str
) -> dict[Domain, Counter[str]]:
    sums: dict[int, Counter[str]] = {domain.pk: Counter() for domain in domains}
    for day in days:
        sums[day.domain_id].update(getattr(day, name))
    return {domain: sums[domain.pk] for domain in domains}


def _top_questions(asked: dict[Domain, Counter[str]]) -> list[Ranked]:
    # Each day has merged its own spellings, so few are left to merge among the leaders.
    leaders = {domain: Counter(dict(own.most_common(50 * LISTED))) for domain, own in asked.items()}
    return _top(
        Ranked(domain, *row)
        for domain, own in leaders.items()
        for row in most_asked(own, domain.language, LISTED).items()
    )


def _top(rows: Iterable[Ranked]) -> list[Ranked]:
    return sorted(rows, key=lambda row: (-row.count, row.text))[:LISTED]
