"""Triples as a sentence, by rule, so that it says exactly what they do."""

from collections.abc import Sequence
from itertools import groupby

from wenqu.graph.asking.grammar import say
from wenqu.graph.asking.names import article, bare, rules
from wenqu.graph.triple import Triple
from wenqu.graph.words import inflected
from wenqu.packs import Pack


def listed(names: Sequence[str], pack: Pack) -> str:
    words = rules(pack)["literal"]
    shown = [name.strip().rstrip(words["stops"]) or name for name in names]
    clauses = any(mark in name for name in shown for mark in words["stops"])
    between, last = (words["semicolon"],) * 2 if clauses else (words["pause"], words["last"])
    return str(last.join(filter(None, [between.join(shown[:-1]), *shown[-1:]])))


def statements(triples: Sequence[Triple], pack: Pack) -> str:
    """One sentence. Neighbours with the same subject and relation share a clause."""
    clauses = []
    for (subject, relation), own in groupby(triples, lambda t: (t.subject, t.relation)):
        objects = [triple.object for triple in own]
        shape = "statement" if len(objects) == 1 else "statement_of_many"
        named = [article(name, "", pack) + name for name in (bare(subject, pack), *objects)]
        parts = {"s": named[0], "o": listed(named[1:], pack)}
        clauses.append(say(shape, relation, objects, pack, **parts))
    words = rules(pack)["literal"]
    sentence = words["semicolon"].join(clauses).removesuffix(words["stop"]) + words["stop"]
    return inflected(sentence, "sentence", pack)
