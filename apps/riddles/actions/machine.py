"""The machine's moves. It is given what the player was given, and never the key."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from apps.knowledge.serving import open_knowledge
from apps.riddles.actions.play import is_right
from apps.riddles.hints import PRICES, WORTH, hides_category
from apps.riddles.language import PACK
from apps.riddles.models import MAX_ANSWER, Turn
from apps.riddles.places import Place
from wenqu.knowledge.facts import Knowledge

if TYPE_CHECKING:
    from wenqu.riddles import Solution, Solver

# Without choices, a domain's entities join the machine's lexicon, up to this many.
MOST_NAMES = 300


def solver() -> "Solver":
    from wenqu.riddles import load_solver

    return load_solver(PACK.language)


def ranked_guesses(text: str, hint: str, place: Place) -> "Solution":
    subjects = (
        place.triples.values_list("subject", flat=True).distinct()[:MOST_NAMES] if place else ()
    )
    names = [name for name in subjects if len(name) <= MAX_ANSWER]
    return solver().guess(text, hint, names, knowledge=_knowledge(place))


def _knowledge(place: Place) -> Knowledge | None:
    return open_knowledge(place) if place else None


def play_machine(turn: Turn) -> None:
    """After the player, and once. In a typed round it pays for the category, as a player does."""
    if turn.is_open or turn.machine is not None:
        return
    riddle = turn.riddle
    if turn.choices:
        solution = solver().choose(
            riddle.text, riddle.asking, turn.choices, _knowledge(riddle.domain)
        )
    else:
        solution = ranked_guesses(riddle.text, riddle.asking, riddle.domain)
    pick = picks_of(solution)[0] if solution.candidates else {"answer": ""}
    value = WORTH[turn.round.mode] - (PRICES["category"] if hides_category(turn) else 0)
    points = value if is_right(turn, pick["answer"]) else 0
    unplayed = Turn.objects.filter(pk=turn.pk, machine__isnull=True)
    unplayed.update(machine=pick | {"sure": solution.sure}, machine_points=points)
    turn.refresh_from_db(fields=["machine", "machine_points"])


def picks_of(solution: "Solution") -> list[dict[str, Any]]:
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
