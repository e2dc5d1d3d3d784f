"""Characters that formats leave behind or can't show."""

import re
import unicodedata

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_GAP = re.compile(r"[\t\xa0 ]+")
# As macOS stores é. Only these are composed: NFC would also replace some Chinese characters.
_ACCENTED = re.compile(r"[A-Za-z][\u0300-\u036f]+")
_MARK = re.compile(r"\W+|[\[［〔].*[\]］〕]|st|nd|rd|th")
_RAISED = dict(zip("0123456789+-−=()ni ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ ", strict=True))


def clean(text: str) -> str:
    text = _ACCENTED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return _GAP.sub(" ", _INVISIBLE.sub("", text)).strip()


def superscript(text: str) -> str:
    """Raised text, written so that 10³ can never be read as 103."""
    core = text.strip()
    if all(character in _RAISED for character in core):
        return "".join(_RAISED[character] for character in core)
    # Reference marks and signs such as [1], * and ® are already distinct from their neighbours.
    if _MARK.fullmatch(core):
        return core
    return f"^{core}" if len(core) == 1 else f"^({core})"
