"""What a riddle is worth, and the hints that can be bought with a part of that."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.riddles import language
from apps.riddles.models import Riddle, Round, Turn
from wenqu.packs import Pack
from wenqu.riddles.glyphs import STROKES, full_form, splits

WORTH = {Round.Mode.CHOOSE.value: 100, Round.Mode.TYPE.value: 150}
PRICES = {"category": 20, "length": 20, "component": 30, "sound": 40}
PRICES |= {"letters": 20, "last_letter": 30, "first_letter": 40}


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
        "letters": _("How many letters"),
        "last_letter": _("Its last letter"),
        "first_letter": _("Its first letter"),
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
        pack = turn.riddle.pack
        return language.asking_for(language.rules("asking", pack)["open"], pack)
    return turn.riddle.asking


def _on_sale(turn: Turn) -> dict[str, str]:
    """Those of the riddle's language that would tell the player something."""
    riddle, texts = turn.riddle, {}
    for name in language.rules("game", riddle.pack)["hints"]:
        if name == "category":
            texts[name] = riddle.asking if hides_category(turn) else ""
        elif name != "length" or riddle.kind != Riddle.Kind.CHARACTER:
            # Whether a hint is on sale must not itself say which choice is right.
            told = [_told(name, choice, riddle.pack) for choice in turn.choices]
            is_idle = not all(told) or (name in ("length", "letters") and len(set(told)) == 1)
            texts[name] = "" if is_idle else _told(name, riddle.answer, riddle.pack)
    return {name: text for name, text in texts.items() if text}


def _told(name: str, answer: str, pack: Pack) -> str:
    words = language.spelled_words(answer, pack)
    if name in ("length", "letters"):
        return " + ".join(str(len(word)) for word in words)
    if name == "component":
        return _component(words[0][:1])
    if name == "sound":
        return f"{''.join(language.syllables(answer, pack))[:1]}…"
    return f"{words[0][:1]}…" if name == "first_letter" else f"…{words[-1][-1:]}"


def _component(character: str) -> str:
    """The first of two real parts, as it is written: 氵 rather than 水."""
    pairs = [s for s in splits(character) if len(s) == 2 and not STROKES.intersection(s)]
    forms = [first for first, _rest in pairs if full_form(first) == full_form(pairs[0][0])]
    # Phones have no glyphs for the parts beyond this block.
    return next((form for form in reversed(forms) if "\u4e00" <= form <= "\u9fff"), "")
