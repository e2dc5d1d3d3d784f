"""The game's language: reading a typed answer or a category, and setting a riddle on a slip."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from wenqu.packs import Pack
from wenqu.text.normalise import fold

PACK = Pack("zh")
# What fits on a phone when it is written from top to bottom.
COLUMNS, COLUMN_LENGTH = 4, 11


def rules(section: str) -> dict[str, Any]:
    found: dict[str, Any] = PACK.rules("riddle_game")[section]
    return found


def bare(text: str) -> str:
    """One script and case, with no spaces or punctuation."""
    return re.sub(r"[\W_]", "", fold(text, PACK))


def key_of(text: str) -> str:
    """Punctuation does not tell riddles apart, but signs do: 1+1 is not 1×1."""
    kept = re.sub(r"""[\s,.;:!?'"()。、“”‘’]""", "", fold(text, PACK))
    return hashlib.sha256((kept or text).encode()).hexdigest()


def accepts(answers: Iterable[str], typed: str) -> bool:
    """Traditional characters count, and pinyin with or without tones. A homophone does not."""
    given, spelled = bare(typed), _letters(typed)
    return bool(given) and any(given == bare(a) or spelled in _spellings(a) for a in answers)


def syllables(answer: str) -> list[str]:
    from pypinyin import lazy_pinyin

    return lazy_pinyin(bare(answer))


def _spellings(answer: str) -> set[str]:
    from pypinyin import Style, pinyin

    word = bare(answer)
    if word.isascii():
        return set()
    readings = pinyin(word, Style.NORMAL, heteronym=True)[0] if len(word) == 1 else []
    return {_letters(reading) for reading in ["".join(syllables(word)), *readings]}


def _letters(typed: str) -> str:
    """Tone marks and numbers go, and ü is u however it was typed."""
    decomposed = unicodedata.normalize("NFKD", typed.lower())
    return re.sub(r"(?<=[a-z])[1-5]", "", re.sub(r"[\W_]", "", decomposed)).replace("v", "u")


def category_of(hint: str) -> str:
    """动物 for （打一动物）."""
    return re.sub(rules("asking")["prefix"], "", hint.strip())


def split_hint(text: str) -> tuple[str, str]:
    found = re.search(rules("asking")["within"], text)
    return (text[: found.start()], found[1]) if found else (text, "")


def kind_of(category: str, answer: str) -> str:
    asking, folded = rules("asking"), bare(category)
    if len(bare(answer)) == 1 and (not folded or folded in asking["characters"].split()):
        return "character"
    return "idiom" if asking["idiom"] in folded else "thing"


def asking_for(category: str) -> str:
    return str(rules("asking")["pattern"].format(category=category))


def columns(text: str) -> list[str]:
    """A riddle's phrases, if it can stand upright on a slip."""
    slips = rules("slips")
    phrases = [p for part in re.split(slips["line_end"], text) if (p := part.strip(slips["marks"]))]
    fits = len(phrases) <= COLUMNS and all(len(phrase) <= COLUMN_LENGTH for phrase in phrases)
    return phrases if fits and not re.search(r"[0-9A-Za-z]", text) else []
