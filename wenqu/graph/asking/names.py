"""Names as a question says them."""

import re

from wenqu.packs import Pack
from wenqu.text.normalise import fold


def rules(pack: Pack) -> dict:
    return pack.rules("graph_asking")


def split_sense(name: str, pack: Pack) -> tuple[str, str]:
    """李安（华人导演） is 李安, described as 华人导演."""
    found = re.search(rules(pack)["names"]["sense"], name)
    return (name[: found.start()], found[1]) if found and found.start() else (name, "")


def bare(name: str, pack: Pack) -> str:
    return split_sense(name, pack)[0].strip()


def relation_name(relation: str, pack: Pack) -> str:
    """Without the padding, footnote marks and notes that a table's header carries."""
    return re.sub(rules(pack)["names"]["padding"], "", bare(relation, pack)) or relation


def letters(text: str, pack: Pack) -> str:
    return re.sub(r"[\W_]", "", fold(text, pack))
