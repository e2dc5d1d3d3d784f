"""What sort of thing a value is, which decides its question word."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from wenqu.graph.asking.form import Form, Unknown
from wenqu.graph.asking.names import bare, relation_name, rules
from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.text.normalise import fold

THING = "thing"


def kind_of(relation: str, values: Sequence[str], pack: Pack) -> str:
    """The commonest kind among the values; with none, what the relation suggests."""
    name = fold(relation_name(relation, pack), pack)
    kinds = [_kind(name, fold(bare(value, pack), pack), pack) for value in values[:5] or [""]]
    return Counter(kinds).most_common(1)[0][0]


def _kind(relation: str, value: str, pack: Pack) -> str:
    for sign in rules(pack)["signs"]:
        if "relation" in sign and not re.search(sign["relation"], relation):
            continue
        if "value" not in sign or re.search(sign["value"], value):
            return str(sign["kind"])
        if not value and sign.get("likely"):
            return str(sign["kind"])
    return THING


def kind_of_unknown(unknown: Unknown, form: Form, pack: Pack) -> str:
    into = [edge.relation for edge in form.all_edges if edge.object == unknown]
    out = [edge.relation for edge in form.all_edges if edge.subject == unknown]
    return kind_between(into, out, pack)


def kind_between(into: Iterable[str], out: Iterable[str], pack: Pack) -> str:
    """A node's kind, judged by the relations that lead to it and from it."""
    kinds = [kind_of(relation, (), pack) for relation in into]
    own = [fold(worded(relation, pack), pack) for relation in out]
    for kind, entry in rules(pack)["kinds"].items():
        if "has" in entry and any(re.search(entry["has"], relation) for relation in own):
            kinds.append(kind)
    return next((kind for kind in kinds if kind != THING), THING)
