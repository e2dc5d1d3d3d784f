"""How sure the bot must be before it answers, and what each choice would give."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from apps.domains.models import Domain
from apps.insights.models import Policy, Trial, Verdict
from wenqu.packs import Pack

LEVELS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
BOLDEST, WARIEST = 0.05, 0.99


@dataclass(frozen=True)
class Trade:
    """The checks at one level. `right` and `wrong` count answers; the rest were declined."""

    level: float
    total: int
    right: int
    wrong: int

    @property
    def answered(self) -> int:
        return self.right + self.wrong

    @property
    def answered_share(self) -> float:
        return self.answered / self.total

    @property
    def right_share(self) -> float | None:
        return self.right / self.answered if self.answered else None


def usual_caution(domain: Domain) -> float:
    # Imported late, since it brings the model runtime, which most pages and commands do without.
    from wenqu.answering.confidence import least_confidence

    return least_confidence(Pack(domain.language))


def caution_of(domain: Domain) -> float:
    chosen = Policy.of(domain).least_confidence
    return usual_caution(domain) if chosen is None else chosen


def levels_of(domain: Domain) -> list[float]:
    return sorted({*LEVELS, usual_caution(domain), caution_of(domain)})


def set_caution(domain: Domain, least: float | None) -> None:
    """Choosing the pack's own level follows the pack, whose next models may want another."""
    own = None if least == usual_caution(domain) else least
    Policy.objects.update_or_create(domain=domain, defaults={"least_confidence": own})


def trades(trial: Trial | None) -> list[Trade]:
    counts: dict[float, Counter[str]] = defaultdict(Counter)
    for levels in trial.results.values_list("levels", flat=True) if trial else ():
        for level, answered, verdict in levels:
            counts[level][verdict if answered else "declined"] += 1
    return [
        Trade(level, count.total(), count[Verdict.RIGHT], count[Verdict.WRONG])
        for level, count in sorted(counts.items())
    ]
