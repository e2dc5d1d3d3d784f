"""Names as a question says them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from wenqu.graph.triple import Triple
from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap, holds


def rules(pack: Pack) -> dict[str, Any]:
    return pack.rules("graph_asking")


def split_sense(name: str, pack: Pack) -> tuple[str, str]:
    """李安（华人导演） is 李安, described as 华人导演."""
    found = re.search(rules(pack)["names"]["sense"], name)
    return (name[: found.start()], found[1]) if found and found.start() else (name, "")


def bare(name: str, pack: Pack) -> str:
    return split_sense(name, pack)[0].strip()


def relation_name(relation: str, pack: Pack) -> str:
    """Without the padding, footnote marks and notes that a table's header carries."""
    padding = rules(pack)["names"]["padding"]
    return worded(re.sub(padding, "", bare(relation, pack)) or relation, pack)


def letters(text: str, pack: Pack) -> str:
    return re.sub(r"[\W_]+", gap(pack), fold(text, pack)).strip()


def is_verb(relation: str, pack: Pack) -> bool:
    return bool(re.search(rules(pack)["names"]["verb"], relation_name(relation, pack)))


def article(name: str, before: str, pack: Pack) -> str:
    """The article that a name such as Harbour Trust needs after this text, if any."""
    names = rules(pack)["names"]
    needs = "definite" in names and re.search(names["definite"], bare(name, pack))
    return str(names["article"]) if needs and not re.search(names["determined"], before) else ""


def gives_away(question: str, answers: Iterable[str], pack: Pack) -> bool:
    """A single character is too easily met by chance: 男 in 男排."""
    said = letters(question, pack)
    names = (letters(bare(answer, pack), pack) for answer in answers)
    return any(len(name) > 1 and holds(said, name, pack) for name in names)


def spoken(name: str, answers: Sequence[str], pack: Pack) -> str:
    """With its description, which tells namesakes apart, unless that gives an answer away."""
    head, sense = split_sense(name, pack)
    full = rules(pack)["names"]["described"].format(s=head.strip(), o=sense) if sense else name
    return next((own for own in (full, head.strip()) if not gives_away(own, answers, pack)), "")


def askable(triple: Triple, pack: Pack) -> bool:
    """Not a table's furniture (序号, 备注), and not a blank (不详)."""
    names, relation = rules(pack)["names"], fold(relation_name(triple.relation, pack), pack)
    return not (
        re.fullmatch(names["not_a_relation"], relation)
        or re.fullmatch(names["not_a_value"], fold(triple.object, pack).strip())
    )
