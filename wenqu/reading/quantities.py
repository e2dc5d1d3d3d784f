"""Whether an answer is the sort of amount that was asked for. All text is folded."""

import re

from wenqu.packs import Pack


def has_wrong_unit(question: str, answer: str, pack: Pack) -> bool:
    """Metres for "how many square metres?". A bare number fits: its unit may head a column."""
    rules = pack.rules("reading")["quantities"]
    kinds = rules["kinds"].items()
    asked = {name for name, kind in kinds if re.search(kind["asks"], question)}
    given = {
        name for name, kind in kinds if re.search(f"{rules['number']}(?:{kind['unit']})", answer)
    }
    return bool(asked and given) and not asked & given and not re.search(rules["relative"], answer)
