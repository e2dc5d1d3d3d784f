"""Public questions that come with a bare list of triples, and the queries that some stand for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from wenqu.graph.asking.form import ANSWER, Edge, Form, Node, Unknown
from wenqu.graph.asking.listing import listed_form
from wenqu.graph.asking.names import bare, rules
from wenqu.graph.asking.prompt import form_slots
from wenqu.graph.words import units
from wenqu.packs import Pack
from wenqu.training.corpus import read_rows
from wenqu.training.graph_labels import shapes_of
from wenqu.training.graph_shapes import Asked

LONGEST_BRIEF = 8
MOST_EDGES, MOST_OWN_WORDS = 3, 2


class Listed(NamedTuple):
    """`question` has slots for the names that it gives."""

    form: Form
    answers: list[str]
    question: str
    opening: str


def listed_questions(data: Path, pack: Pack) -> Iterator[Listed]:
    shapes = shapes_of(pack)
    name = shapes["sets"].get("facts")
    for row in read_rows(data / f"{name}.jsonl.gz") if name else ():
        answers = _answers(row, shapes["facts"]["between_answers"])
        form = listed_form(row["triples"], answers, pack)
        question = row["question"]
        for pattern, replacement in shapes["facts"]["untokenising"]:
            question = re.sub(pattern, replacement, question)
        if answers and form.edges:
            opening = "brief" if len(question.split()) <= LONGEST_BRIEF else "full"
            text = _slotted(question, form, pack) + rules(pack)["wording"]["mark"]
            yield Listed(form, answers, text, opening)


def as_query(listed: Listed, pack: Pack) -> Asked | None:
    """With variables for the names that it passes over, if it then says little but its triples."""
    patterns, slots = shapes_of(pack)["facts"], form_slots(listed.form, pack)
    question = listed.question.removesuffix(rules(pack)["wording"]["mark"])
    if not re.search(patterns["well_formed"], question):
        return None
    form = _without_unsaid(listed.form, {name for name in slots if slots[name] in question})
    if not form or re.search(patterns["constraint"], question):
        return None
    sought = re.search(patterns["sought"], question)
    given = " ".join([*form.relations, sought[1] if sought else ""])
    if len(set(units(question, pack)) - set(units(given, pack))) > MOST_OWN_WORDS:
        return None
    renamed = {slots[name]: slot for name, slot in form_slots(form, pack).items()}
    text = listed.question.translate({ord(str(old)): new for old, new in renamed.items()})
    return Asked(form, listed.answers, text[0].upper() + text[1:])


def says_all(asked: Asked, sentences: Mapping[str, str], pack: Pack) -> bool:
    """Whether the question has a word of each relation, or of its labelled sentence."""
    said = set(units(asked.question.lower(), pack))
    wordings = (f"{name} {sentences.get(name, '')}" for name in asked.form.relations)
    return all(said & set(units(wording, pack)) for wording in wordings)


def typed(asked: Asked, pack: Pack) -> Asked:
    """With the noun that the question seeks as the type of its answer."""
    sought = re.search(shapes_of(pack)["facts"]["sought"], asked.question.lower())
    if not sought:
        return asked
    edge = Edge(ANSWER, rules(pack)["names"]["class_relation"], sought[1])
    return asked._replace(form=replace(asked.form, edges=(edge, *asked.form.edges)))


def _answers(row: dict[str, Any], between: str) -> list[str]:
    """The set joins them into one string."""
    nodes = dict.fromkeys(node for triple in row["triples"] for node in triple[::2])
    joined = between.join(row["answers"])
    if joined in nodes:
        return [joined]
    return [node for node in nodes if f"{between}{node}{between}" in f"{between}{joined}{between}"]


def _slotted(question: str, form: Form, pack: Pack) -> str:
    """A name is known by its words, since the set spaces out its marks and may add a digit."""
    for name, slot in sorted(form_slots(form, pack).items(), key=lambda own: -len(str(own[0]))):
        if words := re.findall(r"\w+", bare(str(name), pack)):
            pattern = r"(?<!\w)" + r"\W*".join(words) + r"(?:(?<!\d)\d)?(?!\w)"
            question = re.sub(pattern, slot, question, count=1)
    return question


def _without_unsaid(form: Form, said: set[Node]) -> Form | None:
    """An unsaid name between two edges becomes a variable. One at a loose end goes."""
    ends = [node for edge in form.edges for node in (edge.subject, edge.object)]
    nodes: dict[Node, Node] = {n: Unknown(str(n)) for n in form.names if ends.count(n) > 1}
    nodes |= {node: node for node in (*said, ANSWER)}
    edges = [Edge(nodes[s], r, nodes[o]) for s, r, o in form.edges if s in nodes and o in nodes]
    ends = [node for edge in edges for node in (edge.subject, edge.object)]
    passed = [node for node in ends if isinstance(node, Unknown) and node != ANSWER]
    is_whole = said and said | {ANSWER} <= set(ends) and all(ends.count(n) > 1 for n in passed)
    is_tree = len(set(ends)) == len(edges) + 1
    is_plain = all(edge.subject not in said or edge.object not in said for edge in edges)
    sound = is_whole and is_tree and is_plain and len(edges) <= MOST_EDGES
    return Form(tuple(edges)) if sound else None
