"""How subjects, objects and aliases are filed, so that a question finds them by look-up."""

import re
from collections.abc import Iterable, Iterator

from wenqu.graph.store import Name
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.text.normalise import fold, unaccented
from wenqu.text.phrases import gap, listed

LONGEST_NAME = 60
SHORTEST_WITH_SLIP = 3
LONGEST_WITH_BLANK = 5
NOT_OF_A_NAME = re.compile(r"[^\w+#]|_")


def spelling(text: str, pack: Pack) -> str:
    """Folded, and without the spaces and marks that people type in many ways."""
    return NOT_OF_A_NAME.sub("", fold(text, pack))


def spellings(name: str, pack: Pack) -> list[str]:
    """In full, without its sense, and without what people leave off."""
    rules = pack.rules("graph_answering")["names"]
    bare = re.sub(rules["sense"], "", name)
    short = re.sub(
        rules["optional_ending"], "", spelling(re.sub(rules["optional"], "", bare), pack)
    )
    found = [spelling(name, pack), spelling(bare, pack), short]
    found += [unaccented(each) for each in found if gap(pack)]
    return [each for each in dict.fromkeys(found) if 0 < len(each) <= LONGEST_NAME]


def members(value: str, pack: Pack) -> list[str]:
    """The names in an object that is a list, or else the object alone."""
    rules = pack.rules("graph_answering")["names"]
    pieces = [piece.strip() for piece in re.split(rules["separator"], value) if piece.strip()]
    is_long = any(len(piece) > rules["longest_member"] for piece in pieces)
    is_prose = is_long or re.search(rules["prose"], value)
    cuts_brackets = any(len(re.findall("[（()）《》]", piece)) % 2 for piece in pieces)
    if len(pieces) < 2 or is_prose or cuts_brackets:
        return [value]
    pieces[-1] = re.sub(rules["and_so_on"], "", pieces[-1])
    return [piece for piece in pieces if piece]


def alias_relations(pack: Pack) -> list[str]:
    """As a table, a header or an ontology would spell each."""
    names = listed(pack.rules("graph_answering")["names"]["alias_relations"])
    spelt = (
        each
        for name in names
        for camel in [re.sub(r" (\w)", lambda start: start[1].upper(), name)]
        for each in (name, name.capitalize(), name.title(), name.replace(" ", "_"), camel)
    )
    return list(dict.fromkeys(spelt))


def subject_names(subject: str, alias: str, pack: Pack) -> set[Name]:
    """Files `subject` under `alias`, which may be the subject itself, and under slips of it."""
    return {
        Name(key, each, subject)
        for each in spellings(alias, pack)
        for key in (each, *slip_keys(each))
    }


def object_names(value: str, pack: Pack) -> set[Name]:
    named = {value, *members(value, pack)}
    return {Name(each, each, value) for name in named for each in spellings(name, pack)}


def triple_names(triples: Iterable[Triple], pack: Pack) -> set[Name]:
    naming, known_as, objects = alias_relations(pack), set(), set()
    for triple in triples:
        aliases = members(triple.object, pack) if triple.relation in naming else []
        known_as |= {(triple.subject, name) for name in (triple.subject, *aliases)}
        objects.add(triple.object)
    return set[Name]().union(
        *(subject_names(subject, name, pack) for subject, name in known_as),
        *(object_names(value, pack) for value in objects),
    )


def slip_keys(name: str) -> list[str]:
    """Keys of which one survives a slip: a short name with a blank, or half of a long one."""
    if len(name) > LONGEST_WITH_BLANK:
        half = len(name) // 2
        return [f"{name[:half]}>", f"<{name[-half:]}"]
    return list(_blanked(name))


def keys_near(stretch: str) -> list[str]:
    """The `slip_keys` of the names that a stretch of a question may be, or be half of."""
    if len(stretch) < SHORTEST_WITH_SLIP or len(stretch) > LONGEST_NAME // 2:
        return []
    return [f"{stretch}>", f"<{stretch}", *_blanked(stretch)]


def keys_of_halves(stretch: str) -> list[str]:
    """The `slip_keys` of the long names that a whole stretch may be, with a letter more or less."""
    halves = {(len(stretch) + more) // 2 for more in (-1, 0, 1)}
    return [key for half in sorted(halves) for key in (f"{stretch[:half]}>", f"<{stretch[-half:]}")]


def _blanked(name: str) -> Iterator[str]:
    if SHORTEST_WITH_SLIP <= len(name) <= LONGEST_WITH_BLANK:
        yield from (f"{name[:i]}?{name[i + 1 :]}" for i in range(len(name)))
