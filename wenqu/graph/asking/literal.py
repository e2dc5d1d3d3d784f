"""Wordings by rule: stiff, but they say exactly what the triples and the form do."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from wenqu.graph.asking.form import Edge, Form, Node, Unknown
from wenqu.graph.asking.names import bare, is_verb, relation_name, rules
from wenqu.graph.triple import Triple
from wenqu.packs import Pack


def listed(names: Sequence[str], pack: Pack) -> str:
    words = rules(pack)["literal"]
    shown = [name.strip().rstrip(words["stops"]) or name for name in names]
    clauses = any(mark in name for name in shown for mark in words["stops"])
    return str(words["semicolon" if clauses else "pause"].join(shown))


def statements(triples: Sequence[Triple], pack: Pack) -> str:
    """One sentence. Neighbours with the same subject and relation share a clause."""
    clauses = []
    for (subject, relation), own in groupby(triples, lambda t: (t.subject, t.relation)):
        objects = [triple.object for triple in own]
        shape = "statement" if len(objects) == 1 else "statement_of_many"
        clauses.append(_say(shape, relation, pack, s=bare(subject, pack), o=listed(objects, pack)))
    words = rules(pack)["literal"]
    return str(words["semicolon"].join(clauses) + words["stop"])


def literal_template(relation: str, kind: str, subject: str, pack: Pack) -> str:
    word = rules(pack)["kinds"][kind]["word"]
    return _say("statement", relation, pack, s=subject, o=word) + str(
        rules(pack)["wording"]["mark"]
    )


def literal_question(form: Form, kind: str, pack: Pack) -> str:
    words = rules(pack)["literal"]
    names: dict[Node, str] = {name: bare(name, pack) for name in form.names}
    described = _describe(form.answer, form, set(), names, pack)
    if form.among:
        described = (
            words["among"].format(o=listed([names[n] for n in form.among], pack)) + described
        )
    ending = words[form.aggregate or "question"]
    question = ending.format(s=described, o=rules(pack)["kinds"][kind]["word"])
    return str(question + rules(pack)["wording"]["mark"])


def _describe(
    node: Node, form: Form, used: set[Edge], names: Mapping[Node, str], pack: Pack
) -> str:
    """A noun phrase, from the edges that the way here has not used."""
    if not isinstance(node, Unknown):
        return names[node]
    words, operators = rules(pack)["literal"], rules(pack)["operators"]
    own = [e for e in form.all_edges if node in (e.subject, e.object) and e not in used]
    used.update(own)
    parts = ""
    for edge in own:
        other = edge.object if edge.subject == node else edge.subject
        said = _describe(other, form, used, names, pack)
        shape = "object" if edge.subject != node else "condition" if said else "having"
        part = _say(shape, edge.relation, pack, s=said, o=said)
        if any(edge in group for group in form.without):
            part = words["without"].format(o=part)
        optional = any(edge == group[0] for group in form.either[1:] if group)
        parts += words["or" if optional else "and"] * bool(parts) + part
    limits = [
        operators[f.operator] + names.get(f.value, words["another"])
        for f in form.filters
        if f.unknown == node
    ]
    if form.extreme and form.extreme.by == node:
        limits.append(operators["largest" if form.extreme.largest else "smallest"])
        limits[-1] += words["places"].format(o=form.extreme.places) * (form.extreme.places > 1)
    return str(words["and"].join(filter(None, [parts, *limits])))


def _say(shape: str, relation: str, pack: Pack, **parts: str) -> str:
    patterns = rules(pack)["literal"]["verb" if is_verb(relation, pack) else "noun"]
    return str(patterns[shape].format(r=relation_name(relation, pack), **parts))
