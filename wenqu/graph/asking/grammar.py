"""How a relation is said by rule, and what to call a set of things."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wenqu.graph.asking.kinds import THING, kind_of
from wenqu.graph.asking.names import bare, is_verb, relation_name, rules
from wenqu.graph.asking.shipped import shipped
from wenqu.graph.asking.tagging import tags
from wenqu.graph.words import inflected, phrased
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
    own = words[voice(name, kind, values, pack)]
    pattern = own.get(shape) or own.get(words["alike"].get(shape)) or words["noun"][shape]
    said = phrased(pattern, pack, r=name, v=stem, w=rules(pack)["kinds"][kind]["word"], **parts)
    return inflected(said, words["alike"].get(shape, shape), pack)


def _stem(relation: str, pack: Pack) -> str:
    names = rules(pack)["names"]
    ending = "|".join(names[key] for key in ("preposition", "date_of") if key in names)
    return re.sub(ending, "", relation)


def voice(relation: str, kind: str, values: Sequence[str], pack: Pack) -> str:
    """By the pack's list of voices, or else by its tagger."""
    if "voices" not in rules(pack):
        return _tagged_voice(relation, kind, pack)
    given = {"relation": relation, "kind": kind, "value": values[0] if values else ""}
    for entry in rules(pack)["voices"]:
        if all(re.search(entry.get(key, ""), fold(text, pack)) for key, text in given.items()):
            return str(entry["voice"])
    return "noun"


def _tagged_voice(relation: str, kind: str, pack: Pack) -> str:
    listed = is_verb(relation, pack)
    if kind == "time" and re.search(rules(pack)["names"]["date_of"], relation):
        own = tags(_stem(relation, pack), pack)
        if len(own) > 1 and "v" in own:
            return "event"
    if re.search(rules(pack)["names"]["clause"], relation):
        return "clause"
    if not listed and (not tagged_verb(relation, pack) or relation in shipped(pack).nouns):
        return "noun"
    if re.search(rules(pack)["names"]["preposition"], relation):
        return "active"
    if kind == "person" or (kind == "body" and not listed):
        return "passive" if re.search(rules(pack)["names"]["done_by"], relation) else "noun"
    return {"time": "dated", "number": "noun"}.get(kind, "active")


def tagged_verb(relation: str, pack: Pack) -> bool:
    return tags(relation, pack) == ["v"]


def comparison(relation: str, values: Sequence[str], largest: bool, degree: str, pack: Pack) -> str:
    """面积更大, or 创办最早."""
    name, words = relation_name(relation, pack), rules(pack)["literal"]
    key = f"{name}|{kind_of(relation, values, pack)}"
    both = next(pair for pattern, pair in words["scales"] if re.search(pattern, key))
    both = shipped(pack).comparisons.get(name, both)
    said = phrased(both.split("/")[not largest], pack, r=name, v=_stem(name, pack), d=words[degree])
    return inflected(said, "compared", pack)


def noun_for(names: Sequence[str], kind: str, pack: Pack) -> Noun:
    """A noun that suits every one of the names, or else their kind's, which may have no word."""
    folded = [fold(bare(name, pack), pack) for name in names]
    for entry in rules(pack)["nouns"] if folded and kind != "person" else ():
        if all(re.search(entry["like"], name) for name in folded):
            return Noun(*entry["words"])
    kinds = rules(pack)["kinds"]
    return Noun(*kinds[kind].get("noun", kinds[THING]["noun"]))
