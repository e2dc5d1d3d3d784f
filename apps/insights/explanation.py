"""Why the bot said what it said, from what the log kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from apps.chat.models import Exchange
from apps.documents.models import Passage
from apps.insights import labels
from apps.insights.caution import usual_caution
from wenqu.answering.reply import Outcome
from wenqu.reading.odds import probability


@dataclass(frozen=True)
class Reading:
    """A candidate. `passage` is none once its document has been replaced or deleted."""

    passage: Passage | None
    document: str
    clause: str
    short_answer: str
    chance: float
    scores: dict[str, float]


def reasons(exchange: Exchange) -> list[str]:
    trace = exchange.trace
    wording = labels.WORDINGS.get(trace.get("wording", ""), "")
    check = labels.CHECKS.get(trace.get("check", ""), trace.get("check", ""))
    return [str(reason) for reason in (_decision(exchange), wording, check) if reason]


def readings(exchange: Exchange) -> list[Reading]:
    candidates: list[dict[str, Any]] = exchange.trace.get("candidates", [])
    citable = Passage.objects.citable(exchange.domain)
    passages = citable.in_bulk([candidate["passage"] for candidate in candidates])
    return [
        Reading(
            passages.get(c["passage"]),
            c["document"],
            c["clause"],
            c["short_answer"],
            probability(c["odds"]),
            dict(_in_order(c["scores"], labels.SCORES)),
        )
        for c in candidates
    ]


def steps(exchange: Exchange) -> list[tuple[str, float]]:
    return _in_order(exchange.trace.get("steps", {}), labels.STEPS)


def _in_order(figures: dict[str, float], known: Iterable[str]) -> list[tuple[str, float]]:
    """Postgres does not keep the order of a JSON object's keys."""
    return [(name, figures[name]) for name in dict.fromkeys([*known, *figures]) if name in figures]


def _decision(exchange: Exchange) -> str:
    least = exchange.trace.get("least")
    least = usual_caution(exchange.domain) if least is None else least
    figures = {"confidence": f"{exchange.confidence:.0%}", "least": f"{least:.0%}"}
    match exchange.outcome, exchange.origin:
        case Outcome.UNAVAILABLE, _:
            return _("A model or the search service was down. The server's log has the details.")
        case Outcome.SMALLTALK, _:
            return _("It was small talk, so nothing was looked up.")
        case Outcome.CLARIFY, _:
            return _("The question could mean several things, so the bot asked which.")
        case Outcome.DECLINED, _ if not exchange.trace.get("candidates"):
            return _("It declined: search found no passage that the question allows.")
        case Outcome.DECLINED, _:
            said = _(
                "It declined: the best reading was %(confidence)s sure, and %(least)s is needed."
            )
            return said % figures
        case _, "bank":
            return _("A published entry asks the same, so its answer was given word for word.")
        case _, "graph":
            return (
                _("The graph answered, %(confidence)s sure, and no document did better.") % figures
            )
    return _("The best reading was %(confidence)s sure, and %(least)s is needed.") % figures
