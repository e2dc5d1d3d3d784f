"""The form in a row of a question set. It is only worded, never run, so reading is lenient."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from wenqu.graph.asking.form import ANSWER, Edge, Form, Node, QueryError, Subgraph, Unknown, one_hop
from wenqu.graph.asking.listing import Fact, bridged, listed_form
from wenqu.graph.asking.names import rules
from wenqu.graph.asking.query import read_query
from wenqu.graph.asking.tokens import MAX_QUERY_CHARACTERS, NAME, STRING, name_in
from wenqu.packs import Pack

MAX_TRIPLES, MAX_EDGES = 200, 40
TERM = rf"({NAME}|{STRING}|\?[\w·]++|\b\w*+:[\w.]*\w)"


def subgraph_in(row: Mapping[str, Any], pack: Pack) -> Subgraph:
    if "subject" in row:
        return _triple(row)
    given, text = row.get("answers") or [], row.get("logical_form")
    answers = tuple(name_in(str(a)) for a in (given if isinstance(given, list) else [given]))
    if isinstance(text, str) and text.strip():
        text = _with_names(text, row.get("entities"))
        try:
            form = read_query(text, pack)
            return Subgraph(form, () if form.aggregate else answers)
        except QueryError:
            if not row.get("triples"):
                if salvaged := _patterns_of(text, pack):
                    return Subgraph(salvaged, answers)
                raise
    if not row.get("triples"):
        raise QueryError("A row needs subject, relation and object, or logical_form, or triples.")
    facts = _facts(row["triples"])
    return _listed(facts, answers, pack) or Subgraph(_form_of(facts, answers), answers)


def _triple(row: Mapping[str, Any]) -> Subgraph:
    parts = [row.get(name) for name in ("subject", "relation", "object")]
    if not all(isinstance(part, str | int | float) and str(part).strip() for part in parts[:2]):
        raise QueryError("A triple needs a subject and a relation, as text.")
    subject, relation, object_ = (str(part).strip() for part in parts)
    return Subgraph(one_hop(subject, relation), (object_,) if parts[2] is not None else ())


def _patterns_of(text: str, pack: Pack) -> Form | None:
    """The triple patterns and first variable of a SELECT that says more than a form can."""
    if len(text) > MAX_QUERY_CHARACTERS:
        return None
    if not (found := re.search(r"(?is)select([^{]*)\{(.*)\}", text)):
        return None
    selected = [name for name in re.findall(r"\?[\w·]+", found[1]) if name in found[2]]
    answer = Unknown(selected[0][1:]) if selected else ANSWER
    words, edges = rules(pack)["names"], []
    for terms in re.findall(r"\s*".join([TERM] * 3), found[2]):
        subject, relation, object_ = (Unknown(t[1:]) if t[0] == "?" else name_in(t) for t in terms)
        if relation == answer:
            edges += [Edge(end, words["relationship"], answer) for end in (subject, object_)]
        else:
            name = relation if isinstance(relation, str) else words["any_relation"]
            edges.append(Edge(subject, name, object_))
    return Form(tuple(edges), answer) if any(answer in edge for edge in edges) else None


def _with_names(text: str, entities: object) -> str:
    """`entities` gives the name of each identifier."""
    names = entities if isinstance(entities, dict) else {}
    for identifier in sorted(names, key=len, reverse=True):
        name = f"<{names[identifier]}>"
        for spelling in (f"<{identifier}>", f"ns:{identifier}", identifier):
            if spelling in text:
                text = text.replace(spelling, name)
                break
    return text


def _facts(triples: object) -> list[Fact]:
    if not isinstance(triples, list) or any(
        not isinstance(t, list) or len(t) != 3 for t in triples
    ):
        raise QueryError("Each of the triples must be [subject, relation, object].")
    if len(triples) > MAX_TRIPLES:
        raise QueryError(f"A row can have at most {MAX_TRIPLES} triples.")
    return [(name_in(str(s)), name_in(str(r)), name_in(str(o))) for s, r, o in triples]


def _listed(facts: list[Fact], answers: tuple[str, ...], pack: Pack) -> Subgraph | None:
    """For a pack whose writer chooses which names to give. Variables leave it no choice."""
    named = bridged(facts)
    ends = [name for subject, _, object_ in named for name in (subject, object_)]
    if "openings" not in rules(pack)["prompt"] or any(name.startswith("?") for name in ends):
        return None
    asked = set(answers) & set(ends) or set(ends[-1:] if named != facts else ())
    form = listed_form(facts, asked, pack)
    if not any(ANSWER in edge for edge in form.edges):
        return None
    is_brief = named == facts and len(form.edges) == 1
    return Subgraph(form, answers, opening="brief" if is_brief else "full")


def _form_of(facts: list[Fact], answers: Sequence[str]) -> Form:
    """The answers, and whatever only leads to them, become variables."""
    ends = [name for subject, _, object_ in facts for name in (subject, object_)]
    # With no answer given, it is the last object and its fellows.
    asked = {*answers, "?x"} & set(ends) or {o for s, r, o in facts if (s, r) == facts[-1][:2]}
    inner = {fact[0] for fact in facts} & {fact[2] for fact in facts} - {ends[0]}

    def node(name: str) -> Node:
        hidden = name.startswith(("?", "_:")) or name in inner
        return ANSWER if name in asked else Unknown(name) if hidden else name

    edges = tuple(dict.fromkeys(Edge(node(s), r, node(o)) for s, r, o in facts))
    if len(edges) > MAX_EDGES:
        raise QueryError(
            f"A row can have at most {MAX_EDGES} triples, besides those of its answers."
        )
    return Form(edges)
