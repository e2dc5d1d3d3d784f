"""Parts of speech and names: by a tagger where the pack has one, and else by capital letters."""

import re

from wenqu.graph.asking.names import rules
from wenqu.packs import Pack
from wenqu.text.normalise import fold


def tagged(text: str, pack: Pack) -> list[tuple[str, str]]:
    """Each word with its tag, or nothing."""
    if rules(pack)["names"].get("tagger") != "jieba":
        return []
    import rjieba

    return list(rjieba.tag(text))


def tags(text: str, pack: Pack) -> list[str]:
    return [tag for _, tag in tagged(text, pack)]


def names_in(text: str, pack: Pack) -> list[str]:
    """Of people, places and bodies, folded."""
    checks = rules(pack)["checks"]
    if "name" in checks:
        return [fold(name, pack) for name in re.findall(checks["name"], text)]
    return [word for word, tag in tagged(fold(text, pack), pack) if tag in checks["name_tags"]]
