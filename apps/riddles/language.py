"""A riddle's language: reading a typed answer or a category, and setting a riddle on a slip."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from wenqu.packs import Pack
from wenqu.riddles import riddle_languages
from wenqu.riddles.forms import forms, plain
from wenqu.runtime.cache import DEFAULT_LANGUAGE
from wenqu.text.normalise import fold

# What fits on a phone when it is written from top to bottom.
COLUMNS, COLUMN_LENGTH = 4, 11


def rules(section: str, pack: Pack) -> dict[str, Any]:
    found: dict[str, Any] = pack.rules("riddle_game").get(section, {})
    return found


def packs() -> list[Pack]:
    """Those that can be played in, the site's default first."""
    return [Pack(code) for code in sorted(riddle_languages(), key=DEFAULT_LANGUAGE.__ne__)]


def names() -> list[tuple[str, str]]:
    """Each language's code, and its own name for itself."""
    return [(pack.language, rules("game", pack)["name"]) for pack in packs()]


def pack_for(*wishes: str | None) -> Pack:
    """The first of these languages, or of a page's such as zh-hans, that can be played in."""
    playable = riddle_languages()
    codes = (wish.partition("-")[0] for wish in wishes if wish)
    return Pack(next((code for code in codes if code in playable), DEFAULT_LANGUAGE))


def written_in(text: str) -> str | None:
    """The language whose script it is in. A sum such as 1+1 has none."""
    scripts = ((pack.language, rules("game", pack)["script"]) for pack in packs())
    return next((code for code, script in scripts if re.search(script, text.lower())), None)


def bare(text: str, pack: Pack) -> str:
    """One script and case, with no spaces or punctuation."""
    return re.sub(r"[\W_]", "", fold(text, pack))


def is_worded(text: str) -> bool:
    return bool(re.search(r"[^\W_]", unicodedata.normalize("NFKC", text)))


def key_of(text: str, pack: Pack) -> str:
    """Punctuation does not tell riddles apart, but signs do: 1+1 is not 1×1."""
    kept = re.sub(r"""[\s,.;:!?'"()。、“”‘’]""", "", fold(text, pack))
    return hashlib.sha256((kept or text).encode()).hexdigest()


def _same_answers(text: str, pack: Pack) -> set[str]:
    """Two answers are one if they share any of these, whatever their article, number or accents."""
    spelled = (unicodedata.normalize("NFKD", form) for form in forms(plain(text, pack), pack))
    return {bare(form, pack) for form in spelled} - {""}


def is_among(answers: Iterable[str], word: str, pack: Pack) -> bool:
    own = _same_answers(word, pack)
    return any(own & _same_answers(answer, pack) for answer in answers)


def accepts(answers: Sequence[str], typed: str, pack: Pack) -> bool:
    """In Chinese, pinyin counts too, with or without tones. A homophone does not."""
    spelled = rules("game", pack)["pinyin"] and _letters(typed)
    return is_among(answers, typed, pack) or bool(
        spelled and any(spelled in _spellings(answer, pack) for answer in answers)
    )


def spelled_words(answer: str, pack: Pack) -> list[str]:
    """Its words, less any article."""
    word = plain(answer, pack)
    if article := pack.rules("riddle_solving").get("forms", {}).get("article"):
        word = re.sub(article, "", word)
    return [letters for own in word.split() if (letters := bare(own, pack))] or [word]


def syllables(answer: str, pack: Pack) -> list[str]:
    from pypinyin import lazy_pinyin

    return lazy_pinyin(bare(answer, pack))


def _spellings(answer: str, pack: Pack) -> set[str]:
    from pypinyin import Style, pinyin

    word = bare(answer, pack)
    if word.isascii():
        return set()
    readings = pinyin(word, Style.NORMAL, heteronym=True)[0] if len(word) == 1 else []
    return {_letters(reading) for reading in ["".join(syllables(word, pack)), *readings]}


def _letters(typed: str) -> str:
    """Tone marks and numbers go, and ü is u however it was typed."""
    decomposed = unicodedata.normalize("NFKD", typed.lower())
    return re.sub(r"(?<=[a-z])[1-5]", "", re.sub(r"[\W_]", "", decomposed)).replace("v", "u")


def category_of(hint: str, pack: Pack) -> str:
    """动物 for （打一动物）."""
    return re.sub(rules("asking", pack)["prefix"], "", hint.strip())


def split_hint(text: str, pack: Pack) -> tuple[str, str]:
    found = re.search(rules("asking", pack)["within"], text)
    return (text[: found.start()], found[1]) if found else (text, "")


def kind_of(category: str, answer: str, pack: Pack) -> str:
    """A pack has the kinds that it has a word for."""
    asking, folded = rules("asking", pack), bare(category, pack)
    is_single = "character" in asking and len(bare(answer, pack)) == 1
    if is_single and (not folded or folded in asking["characters"].split()):
        return "character"
    return "idiom" if "idiom" in asking and asking["idiom"] in folded else "thing"


def asking_for(category: str, pack: Pack) -> str:
    return str(rules("asking", pack)["pattern"].format(category=category))


def columns(text: str, pack: Pack) -> list[str]:
    """A riddle's phrases, if it can stand upright on a slip."""
    if not (slips := rules("slips", pack)):
        return []
    phrases = [p for part in re.split(slips["line_end"], text) if (p := part.strip(slips["marks"]))]
    fits = len(phrases) <= COLUMNS and all(len(phrase) <= COLUMN_LENGTH for phrase in phrases)
    return phrases if fits and not re.search(r"[0-9A-Za-z]", text) else []
