"""What a riddle is worth, and the hints that can be bought with a part of that."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.riddles import language
from apps.riddles.models import Riddle, Round, Turn
from wenqu.riddles.glyphs import STROKES, full_form, splits

WORTH = {Round.Mode.CHOOSE.value: 100, Round.Mode.TYPE.value: 150}
PRICES = {"category": 20, "length": 20, "component": 30, "sound": 40}


@dataclass(frozen=True)
class Hint:
    """`text` is empty until it has been bought."""

    name: str
    label: str
    price: int
    text: str


def hints_for(turn: Turn) -> list[Hint]:
    labels = {
        "category": _("Its category"),
        "length": _("How many characters"),
        "component": _("A part of the first character"),
        "sound": _("Its first sound"),
    }
    return [
        Hint(name, labels[name], PRICES[name], text if name in turn.hints else "")
        for name, text in _on_sale(turn).items()
    ]


def worth(turn: Turn) -> int:
    return WORTH[turn.round.mode] - sum(PRICES[name] for name in turn.hints)


def hides_category(turn: Turn) -> bool:
    """Five choices give the category away, and a character's or an idiom's is the rule of play."""
    riddle = turn.riddle
    return not turn.choices and riddle.kind == Riddle.Kind.THING and bool(riddle.category)


def asking(turn: Turn) -> str:
    if hides_category(turn) and turn.is_open and "category" not in turn.hints:
        return language.asking_for(language.rules("asking")["open"])
    return turn.riddle.asking


def _on_sale(turn: Turn) -> dict[str, str]:
    """Only those that would tell the player something."""
    riddle, answer = turn.riddle, language.bare(turn.riddle.answer)
    lengths_differ = len({len(language.bare(choice)) for choice in turn.choices}) != 1
    # Whether a hint is on sale must not itself say which choice is right.
    firsts = [language.bare(choice)[:1] for choice in turn.choices]
    texts = {
        "category": riddle.asking if hides_category(turn) else "",
        "length": str(len(answer)) if riddle.kind != "character" and lengths_differ else "",
        "component": _component(answer[0]) if all(map(_component, firsts)) else "",
        "sound": f"{language.syllables(answer)[0][0]}…",
    }
    return {name: text for name, text in texts.items() if text}


def _component(character: str) -> str:
    """The first of two real parts, as it is written: 氵 rather than 水."""
    pairs = [s for s in splits(character) if len(s) == 2 and not STROKES.intersection(s)]
    forms = [first for first, _rest in pairs if full_form(first) == full_form(pairs[0][0])]
    # Phones have no glyphs for the parts beyond this block.
    return next((form for form in reversed(forms) if "\u4e00" <= form <= "\u9fff"), "")
