"""How a relation is said by rule, and what to call a set of things."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import rjieba

from wenqu.graph.asking.kinds import THING, kind_of
from wenqu.graph.asking.names import bare, is_verb, relation_name, rules
from wenqu.graph.asking.shipped import shipped
from wenqu.packs import Pack
from wenqu.text.normalise import fold


class Noun(NamedTuple):
    word: str
    measure: str
    which: str


def say(shape: str, relation: str, values: Sequence[str], pack: Pack, **parts: str) -> str:
    """`values` are objects of the relation: 创办 reads one way before a school, another a year."""
    name, kind = relation_name(relation, pack), kind_of(relation, values, pack)
    words, stem = rules(pack)["literal"], _stem(name, pack)
    pattern = words[voice(name, kind, pack)].get(shape, words["noun"][shape])
    return str(pattern.format(r=name, v=stem, w=rules(pack)["kinds"][kind]["word"], **parts))


def _stem(relation: str, pack: Pack) -> str:
    names = rules(pack)["names"]
    return re.sub(f"{names['preposition']}|{names['date_of']}", "", relation)


def voice(relation: str, kind: str, pack: Pack) -> str:
    listed = is_verb(relation, pack)
    if kind == "time" and re.search(rules(pack)["names"]["date_of"], relation):
        tags = [tag for _, tag in rjieba.tag(_stem(relation, pack))]
        if len(tags) > 1 and "v" in tags:
            return "event"
    if re.search(rules(pack)["names"]["clause"], relation):
        return "clause"
    if not listed and (not tagged_verb(relation) or relation in shipped(pack).nouns):
        return "noun"
    if re.search(rules(pack)["names"]["preposition"], relation):
        return "active"
    if kind == "person" or (kind == "body" and not listed):
        return "passive" if re.search(rules(pack)["names"]["done_by"], relation) else "noun"
    return {"time": "dated", "number": "noun"}.get(kind, "active")


def tagged_verb(relation: str) -> bool:
    return [tag for _, tag in rjieba.tag(relation)] == ["v"]


def comparison(relation: str, values: Sequence[str], largest: bool, degree: str, pack: Pack) -> str:
    """面积更大, or 创办最早."""
    name, words = relation_name(relation, pack), rules(pack)["literal"]
    key = f"{name}|{kind_of(relation, values, pack)}"
    both = next(pair for pattern, pair in words["scales"] if re.search(pattern, key))
    both = shipped(pack).comparisons.get(name, both)
    return str(both.split("/")[not largest].format(r=name, v=_stem(name, pack), d=words[degree]))


def noun_for(names: Sequence[str], kind: str, pack: Pack) -> Noun:
    """A noun that suits every one of the names, or else their kind's, which may have no word."""
    folded = [fold(bare(name, pack), pack) for name in names]
    for entry in rules(pack)["nouns"] if folded and kind != "person" else ():
        if all(re.search(entry["like"], name) for name in folded):
            return Noun(*entry["words"])
    kinds = rules(pack)["kinds"]
    return Noun(*kinds[kind].get("noun", kinds[THING]["noun"]))
