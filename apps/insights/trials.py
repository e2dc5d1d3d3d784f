"""How the checks have fared."""

from typing import Any

from django.db.models import Case, Count, F, FilteredRelation, Q, QuerySet, When

from apps.domains.models import Domain
from apps.insights.models import Result, Trial, Verdict
from apps.insights.stamps import Stamps

SHELVES = {
    **{change: Q(change=change) for change in Result.Change.values},
    **{verdict: Q(verdict=verdict) for verdict in Verdict.values},
}


def finished(domain: Domain) -> QuerySet[Trial]:
    """The latest first."""
    return domain.trials.exclude(finished_at=None).order_by("-pk")


def history(domain: Domain) -> QuerySet[Any]:
    """Each with its `total` and the count of each shelf."""
    fields = dict.fromkeys(Result.Change.values, "change") | dict.fromkeys(
        Verdict.values, "verdict"
    )
    counts = {n: Count("results", filter=Q((f"results__{f}", n))) for n, f in fields.items()}
    return finished(domain).annotate(total=Count("results"), **counts)


def is_up_to_date(domain: Domain, stamps: Stamps) -> bool:
    latest = finished(domain).first()
    if latest is None or latest.stamps != stamps:
        return False
    return not domain.checks.exclude(results__trial=latest).exists()


def checks_in(domain: Domain, trial: Trial | None, shelf: str = "") -> QuerySet[Any]:
    """Every check with its result, if it has one. Those that need an eye come first."""
    own = FilteredRelation("results", condition=Q(results__trial=trial.pk if trial else 0))
    shown = ("verdict", "change", "answer", "former_answer", "source", "confidence")
    rows = domain.checks.annotate(own=own, **{name: F(f"own__{name}") for name in shown})
    urgency = Case(*(When(on, then=rank) for rank, on in enumerate(SHELVES.values())), default=-1)
    return rows.filter(SHELVES.get(shelf, Q())).order_by(urgency, "pk")
