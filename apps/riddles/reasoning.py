"""The solver's evidence, put for a player. Nothing is said that the solver did not use."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

SHOWN = 4
# Evidence that is drawn as a sum, and the sign between its sources.
SIGNS = {"parts": "+", "removed": "−"}


@dataclass(frozen=True)
class Reason:
    """Drawn as tiles: the sources, an arrow, the target."""

    caption: str
    sources: list[str]
    sign: str
    target: str


def reasons(pick: dict[str, Any]) -> list[Reason]:
    captions = {
        "parts": _("The parts fit"),
        "taken": _("Taking a part"),
        "removed": _("Taking a part away"),
        "named": _("Another name for a part"),
        "word": _("In both"),
        "sound": _("They sound alike"),
        "sense": _("A shared meaning"),
        "reread": _("Read another way"),
        "gloss": _("Words from its description"),
        "fact": _("A fact links them"),
        "category": _("The right kind of thing"),
        "length": _("The right length"),
        "letters": _("The letters fit"),
    }
    found: list[Reason] = []
    for evidence in pick.get("evidence", []):
        kind, sources = evidence["kind"], list(evidence["sources"])
        reason = Reason(
            captions.get(kind, ""), sources[:5], SIGNS.get(kind, ""), evidence["target"]
        )
        if reason not in found:
            found.append(reason)
    return found[:SHOWN]


def solvers(pick: dict[str, Any]) -> list[str]:
    """What spoke for a pick, strongest first."""
    groups = {
        "assembly glyph": _("the shapes of characters"),
        "repeats mention": _("repeated words"),
        "pinyin": _("sounds"),
        "senses gloss words": _("the dictionary"),
        "letters": _("its spelling"),
        "hint": _("the category"),
        "familiarity listed": _("how common it is"),
        "facts": _("everyday facts"),
    }
    names = {solver: words for group, words in groups.items() for solver in group.split()}
    spoke = [names.get(solver, _("its language model")) for solver in pick.get("solvers", [])]
    return list(dict.fromkeys(spoke))[:3]
