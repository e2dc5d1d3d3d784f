"""What a form's variables stand for in the graph."""

import re
from dataclasses import replace

from wenqu.graph.asking.form import Edge, Form, Node, Subgraph, Unknown
from wenqu.graph.asking.grammar import Noun, noun_for
from wenqu.graph.asking.kinds import THING, kind_of_unknown
from wenqu.graph.asking.names import bare, rules
from wenqu.graph.asking.tagging import tags
from wenqu.packs import Pack


def values_of(node: Node, subgraph: Subgraph) -> list[str]:
    """As far as they are known. Of a choice among several, all of them."""
    if isinstance(node, str):
        return [node]
    form = subgraph.form
    for subject, relation, object_ in form.edges:
        own = [
            triple
            for triple in subgraph.triples
            if triple.relation == relation
            and (isinstance(subject, Unknown) or subject == triple.subject)
            and (isinstance(object_, Unknown) or object_ == triple.object)
        ]
        if own and node in (subject, object_):
            return [triple.subject if node == subject else triple.object for triple in own]
    return list(form.among or subgraph.answers) if node == form.answer else []


def noun_of(node: Unknown, subgraph: Subgraph, pack: Pack) -> Noun:
    names, kind = values_of(node, subgraph), kind_of_unknown(node, subgraph.form, pack)
    # The segmenter takes many a town for a person, but seldom several together.
    tagged = len(set(names)) > 1 and all(_tagged_person(name, pack) for name in names)
    if node == subgraph.form.answer and subgraph.kind:
        kind = subgraph.kind
    return noun_for(names, "person" if kind == THING and tagged else kind, pack)


def _tagged_person(name: str, pack: Pack) -> bool:
    own = tags(bare(name, pack), pack)
    return bool(own) and all(tag in rules(pack)["names"]["person_tags"] for tag in own)


def without_compounds(form: Form, pack: Pack) -> Form:
    """A compound node goes unsaid: what holds of it is said of the thing that it is about."""
    identity = rules(pack)["literal"]["identity"]
    same = {
        edge.subject: edge
        for edge in form.edges
        if re.fullmatch(identity, edge.relation)
        and edge.subject in form.unknowns[1:]
        and isinstance(edge.object, Unknown)
    }
    nodes: dict[Node, Node] = {node: edge.object for node, edge in same.items()}
    kept = [edge for edge in form.edges if edge not in same.values()]
    edges = tuple(Edge(nodes.get(s, s), relation, nodes.get(o, o)) for s, relation, o in kept)
    return replace(form, edges=edges)
