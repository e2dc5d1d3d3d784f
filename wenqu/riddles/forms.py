"""When two answers are the same: whatever their script, case, punctuation, article or number."""

import re

from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap


def plain(text: str, pack: Pack) -> str:
    """Folded, without punctuation, and with only the spaces that the language needs."""
    return re.sub(pack.rules("riddle_solving")["noise"], gap(pack), fold(text, pack)).strip()


def forms(word: str, pack: Pack) -> list[str]:
    """A plain word, then the same without its article, then what may be its singular."""
    if not (rules := pack.rules("riddle_solving").get("forms")):
        return [word]
    bare = re.sub(rules["article"], "", word)
    rewritten = (re.sub(pattern, new, bare) for pattern, new in rules["rewrites"])
    return [*dict.fromkeys([word, bare, *rewritten])]


def is_same(word: str, other: str, pack: Pack) -> bool:
    return not set(forms(word, pack)).isdisjoint(forms(other, pack))
