"""What sort of thing a value is, which decides its question word."""

import re
from collections import Counter
from collections.abc import Sequence

from wenqu.graph.asking.form import Form, Unknown
from wenqu.graph.asking.names import bare, relation_name, rules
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
    """Judged by the relations that lead to it and from it."""
    edges = form.all_edges
    kinds = [kind_of(edge.relation, (), pack) for edge in edges if edge.object == unknown]
    own = [fold(edge.relation, pack) for edge in edges if edge.subject == unknown]
    for kind, entry in rules(pack)["kinds"].items():
        if "has" in entry and any(re.search(entry["has"], relation) for relation in own):
            kinds.append(kind)
    return next((kind for kind in kinds if kind != THING), THING)
