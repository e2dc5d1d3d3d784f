"""One spelling for text that means the same, with a way back to the original's characters."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from wenqu.packs import Pack
from wenqu.text.phrases import edge, gap

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip


class Folding(dict[int, str]):
    """A `str.translate` table that fills itself: NFKC, lower case, one script, nothing invisible.

    It works a character at a time, so a word folds alike wherever it stands.
    """

    def __init__(self, pack: Pack) -> None:
        rules = pack.rules("text")
        super().__init__({ord(old): new for old, new in rules["characters"].items()})
        self._convert = _converter(rules.get("script"))

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isspace():
            folded = "\n" if character == "\n" else " "
        elif unicodedata.category(character) in ("Cc", "Cf", "Cs"):
            folded = ""
        else:
            folded = self._convert(unicodedata.normalize("NFKC", character).lower())
        self[code] = folded
        return folded


def _converter(script: str | None) -> Callable[[str], str]:
    if not script:
        return str
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(script).convert
    return convert


_folding = cache(Folding)


def fold(text: str, pack: Pack) -> str:
    return text.translate(_folding(pack))


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def fold_in_case(text: str, pack: Pack) -> str:
    """As `fold`, and as long, but capitals stay. Those of a text that is all capitals don't."""
    table = _folding(pack)
    if text.isupper():
        return text.translate(table)
    return "".join(c if table[ord(c)] == c.lower()[:1] else table[ord(c)] for c in text)


def original_span(text: str, span: tuple[int, int], pack: Pack) -> tuple[int, int]:
    """The characters of `text` that a non-empty span of `fold(text)` came from."""
    table = _folding(pack)
    ends = list(accumulate(len(table[ord(character)]) for character in text))
    return bisect_right(ends, span[0]), bisect_right(ends, span[1] - 1) + 1


def folded_span(text: str, span: tuple[int, int], pack: Pack) -> tuple[int, int]:
    """Where a span of `text` lies in `fold(text)`."""
    return len(fold(text[: span[0]], pack)), len(fold(text[: span[1]], pack))


def fold_numbers(folded: str, pack: Pack) -> str:
    """十五日 and 15天 both become 15日. For matching only: offsets are lost."""
    rules = pack.rules("text")
    digits = re.sub(rules["numeral"], lambda found: to_digits(found[0], pack), folded)
    for pattern, replacement in rules["number_rewrites"]:
        digits = re.sub(pattern, replacement, digits)
    return _units(pack).sub(lambda found: gap(pack) + rules["units"][found[1]], digits)


@cache
def _units(pack: Pack) -> re.Pattern[str]:
    units = "|".join(sorted(pack.rules("text")["units"], key=len, reverse=True))
    return re.compile(rf"(?<=\d) ?({units}){edge(pack)}")


def to_digits(numeral: str, pack: Pack) -> str:
    """The numeral itself if it names no one number, as 三五十 and "two three" do not."""
    try:
        if pack.rules("text")["numerals"] == "cn2an":
            import cn2an

            return str(int(cn2an.cn2an(numeral, "smart")))
        from text_to_num import text2num

        return str(_FROM_ROMAN.get(numeral) or text2num(numeral, pack.language))
    except (ValueError, KeyError):
        return numeral


def to_numeral(digits: str, pack: Pack) -> str:
    """As a clause is numbered when it is not in digits: 十五, or XV."""
    if pack.rules("text")["numerals"] != "cn2an":
        return roman(int(digits)) if digits.isdecimal() else digits
    import cn2an

    try:
        return str(cn2an.an2cn(digits))
    except ValueError:
        return digits


def roman(number: int) -> str:
    text = ""
    for amount, letters in _ROMAN:
        times, number = divmod(number, amount)
        text += letters * times
    return text


_FROM_ROMAN = {roman(number).lower(): number for number in range(1, 90)}
