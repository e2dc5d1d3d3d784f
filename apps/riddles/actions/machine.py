"""The machine's moves. It is given what the player was given, and never the key."""

from dataclasses import asdict
from typing import Any

from apps.knowledge.serving import open_knowledge
from apps.riddles.actions.fetch import require_models
from apps.riddles.actions.play import is_right
from apps.riddles.hints import PRICES, WORTH, hides_category
from apps.riddles.models import MAX_ANSWER, Turn
from apps.riddles.places import Place
from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.riddles import Solution, Solver, load_solver

# Without choices, a domain's entities join the machine's lexicon, up to this many.
MOST_NAMES = 300


def ready_solver(pack: Pack) -> Solver:
    """Raises `ModelUnavailable` rather than wait for a download."""
    require_models(pack)
    return load_solver(pack.language)


def ranked_guesses(text: str, hint: str, place: Place, pack: Pack) -> Solution:
    place = place if place and place.language == pack.language else None
    subjects = (
        place.triples.values_list("subject", flat=True).distinct()[:MOST_NAMES] if place else ()
    )
    names = [name for name in subjects if len(name) <= MAX_ANSWER]
    return ready_solver(pack).guess(text, hint, names, knowledge=_knowledge(place, pack))


def _knowledge(place: Place, pack: Pack) -> Knowledge | None:
    return open_knowledge(place) if place and place.language == pack.language else None


def play_machine(turn: Turn) -> None:
    """After the player, and once. In a typed round it pays for the category, as a player does."""
    if turn.is_open or turn.machine is not None:
        return
    riddle = turn.riddle
    if turn.choices:
        solution = ready_solver(riddle.pack).choose(
            riddle.text, riddle.asking, turn.choices, _knowledge(riddle.domain, riddle.pack)
        )
    else:
        solution = ranked_guesses(riddle.text, riddle.asking, riddle.domain, riddle.pack)
    pick = picks_of(solution)[0] if solution.candidates else {"answer": ""}
    value = WORTH[turn.round.mode] - (PRICES["category"] if hides_category(turn) else 0)
    points = value if is_right(turn, pick["answer"]) else 0
    unplayed = Turn.objects.filter(pk=turn.pk, machine__isnull=True)
    unplayed.update(machine=pick | {"sure": solution.sure}, machine_points=points)
    turn.refresh_from_db(fields=["machine", "machine_points"])


def picks_of(solution: Solution) -> list[dict[str, Any]]:
    """The candidates as JSON holds them."""
    return [
        {
            "answer": candidate.answer,
            "probability": round(candidate.probability, 4),
            "evidence": [asdict(evidence) for evidence in candidate.evidence],
            "solvers": [name for name, _ in candidate.support],
        }
        for candidate in solution.candidates
    ]
