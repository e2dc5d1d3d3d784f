"""A question put together by rule from a form and its paraphrases, with slots for its names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from wenqu.graph.asking.form import Edge, Node, Subgraph, Unknown
from wenqu.graph.asking.grammar import comparison, say
from wenqu.graph.asking.kinds import kind_of
from wenqu.graph.asking.names import bare, relation_name, rules
from wenqu.graph.asking.prompt import Paraphrase, form_slots, is_flag
from wenqu.graph.asking.referents import noun_of, values_of, without_compounds
from wenqu.graph.asking.shipped import shipped
from wenqu.graph.asking.slotting import filled
from wenqu.graph.words import inflected, phrased, worded
from wenqu.packs import Pack
from wenqu.text.phrases import gap

# Gives the template of a relation that has these objects.
Templates = Callable[[str, Sequence[str]], str]


def compose(
    subgraph: Subgraph, said: Sequence[Paraphrase], templates: Templates, pack: Pack
) -> str:
    merged = replace(subgraph, form=without_compounds(subgraph.form, pack))
    return _Composer(merged, said, pack).question(templates)


class _Composer:
    def __init__(self, subgraph: Subgraph, said: Sequence[Paraphrase], pack: Pack) -> None:
        self._subgraph, self._form, self._pack = subgraph, subgraph.form, pack
        self._words = rules(pack)["literal"]
        self._sentences = {p.atom[0]: p.sentence for p in said if len(p.atom) == 1}
        self._slots = form_slots(self._form, pack)
        self._values = partial(values_of, subgraph=subgraph)
        self._noun = partial(noun_of, subgraph=subgraph, pack=pack)
        self._left = list(dict.fromkeys(self._form.all_edges))

    def question(self, templates: Templates) -> str:
        form, answers = self._form, self._subgraph.answers
        own = [edge for edge in self._left if form.answer in edge]
        limited = form.aggregate or form.among or self._limited(form.answer)
        if len(own) == 1 and own[0].object == form.answer and not limited:
            self._left.remove(own[0])
            subject = {rules(self._pack)["prompt"]["slots"][0]: self._describe(own[0].subject)}
            return filled(templates(own[0].relation, answers), subject, self._pack)
        extreme, noun = self._extreme(own), self._noun(form.answer)
        described = self._describe(form.answer)
        shape: str = form.aggregate or ("question" if len(answers) < 2 else "question_of_many")
        if form.among:
            described, shape = self._joined(form.among, "choice"), "comparison"
        elif extreme:
            shape = "superlative" if described else "extreme"
            described = self._words["all"] * (described in self._slots.values()) + described
        said = self._say(shape, s=described, e=extreme, m=noun.measure, w=noun.which)
        return str(said.replace(*self._words["bare_group"]) + rules(self._pack)["wording"]["mark"])

    def _extreme(self, own: list[Edge]) -> str:
        """The answer's own measure, which then ends the question."""
        form = self._form
        if not form.extreme or form.aggregate or form.extreme.by == form.answer:
            return ""
        filtered = {condition.unknown for condition in form.filters}
        for edge in own:
            if edge.object == form.extreme.by and edge.object not in filtered:
                self._left.remove(edge)
                return self._compared(edge)
        return ""

    def _compared(self, edge: Edge) -> str:
        assert self._form.extreme
        _, largest, places = self._form.extreme
        degree = "more" if len(self._form.among) == 2 else "most"
        said = comparison(edge.relation, self._values(edge.object), largest, degree, self._pack)
        return said + str(self._words["places"].format(o=places) * (places > 1))

    def _describe(self, node: Node) -> str:
        """A noun phrase, from the edges that the way here has not used."""
        if isinstance(node, str):
            return self._slots.get(node) or worded(bare(node, self._pack), self._pack)
        own = [edge for edge in self._left if node in (edge.subject, edge.object)]
        self._left = [edge for edge in self._left if edge not in own]
        into = [edge for edge in own if edge.subject != node]
        out = [edge for edge in own if edge.subject == node]
        naming = next((edge for edge in out if self._is_head(edge)), None)
        head = self._phrase(into, node) if into else ""
        if naming:
            out.remove(naming)
            name = self._describe(naming.object)
            name = name if naming.object in self._slots else self._say("head", n=name)
            head = self._say("classed", s=head, o=name) if head else name
        if node == self._form.answer and into and self._limited(node):
            head = self._say("whose", s=head, c=self._limits(into[0]))
        conditions = self._conditions(out)
        if not conditions:
            return head
        unnamed = self._words["sought" if node == self._form.answer else "thing"]
        head = head or self._say("head", n=self._noun(node).word or unnamed)
        return self._say("described", c=conditions, s=head)

    def _say(self, shape: str, **parts: str) -> str:
        return phrased(self._words[shape], self._pack, **parts)

    def _is_head(self, edge: Edge) -> bool:
        """A class (类型 is 酒店), or a name of what is not asked for, can end a noun phrase."""
        named = edge.subject != self._form.answer and self._matches("naming", edge)
        plain = isinstance(edge.object, str) and edge in self._form.edges
        return plain and (named or self._matches("classing", edge))

    def _phrase(self, into: list[Edge], node: Unknown) -> str:
        phrases = []
        for relation, own in groupby(into, lambda edge: edge.relation):
            subjects, values = [edge.subject for edge in own], self._values(node)
            noun = self._noun(node).word or self._words["thing"]
            shape = "phrase" if len(subjects) == 1 or self._form.either else "shared"
            parts = {"s": self._joined(subjects), "n": noun}
            known = shipped(self._pack).phrases.get(relation) if shape == "phrase" else None
            ruled = say(shape, relation, values, self._pack, **parts)
            phrases.append(known.format(**parts) if known else ruled)
        return str(self._words["or" if self._form.either else "also"].join(phrases))

    def _conditions(self, edges: list[Edge]) -> str:
        form, said = self._form, ""
        for _, group in groupby(edges, lambda e: e.relation if self._is_plain(e) else e):
            own = list(group)
            part = self._condition(own)
            if any(own[0] in excluded for excluded in form.without):
                part = self._words["without"].format(o=part)
            optional = any(own[0] == choice[0] for choice in form.either[1:] if choice)
            said += self._words["or" if optional else "and"] * bool(said) + part
        return said

    def _is_plain(self, edge: Edge) -> bool:
        return edge in self._form.edges and edge.object in self._slots

    def _condition(self, edges: list[Edge]) -> str:
        """What the edges, which share a relation, say of their subject."""
        edge, words = edges[0], self._words
        name, values = relation_name(edge.relation, self._pack), self._values(edge.object)
        if is_flag(edge, self._pack) and not self._matches("classing", edge):
            return str(
                words["flag"].format(r=re.sub(words["whether"], "", name), o=edge.object)
                if re.fullmatch(rules(self._pack)["prompt"]["flag_value"], str(edge.object))
                or len(str(edge.object)) == 1
                else edge.object
            )
        if isinstance(edge.object, Unknown) and self._limited(edge.object):
            return self._limits(edge)
        if not (objects := self._joined([e.object for e in edges])):
            return str(words["having"].format(r=name))
        subject, object_ = rules(self._pack)["prompt"]["slots"][:2]
        sentence = self._sentences.get(edge, "")
        for pattern, predicate in words["predicates"]:
            if found := re.fullmatch(pattern.format(s=subject, o=object_), sentence):
                said = inflected(found.expand(predicate), "predicate", self._pack)
                return filled(said, {object_: objects}, self._pack)
        return say("condition", edge.relation, values, self._pack, o=objects)

    def _limited(self, node: Unknown) -> bool:
        form = self._form
        ranked = form.extreme is not None and form.extreme.by == node
        return ranked or any(condition.unknown == node for condition in form.filters)

    def _limits(self, edge: Edge) -> str:
        form, name = self._form, relation_name(edge.relation, self._pack)
        bounds = [f.value for f in form.filters if f.unknown == edge.object]
        values = self._values(edge.object) or [b for b in bounds if isinstance(b, str)]
        timed = kind_of(edge.relation, values, self._pack) == "time"
        operators = rules(self._pack)["operators"] | (self._words["times"] if timed else {})
        limits = []
        for _, operator, value in (f for f in form.filters if f.unknown == edge.object):
            other = self._describe(value) or self._words["another"]
            bound = operators[operator] + gap(self._pack) + other
            said = say("condition", edge.relation, values, self._pack, o=bound)
            limits.append(self._say("limit", r=name, o=bound, c=said))
        if form.extreme and form.extreme.by == edge.object:
            limits.append(self._say("ranked", e=self._compared(edge)))
        return str(self._words["and"].join(limits))

    def _joined(self, nodes: Sequence[Node], word: str = "both") -> str:
        *first, last = map(self._describe, nodes)
        both = self._words["or" if self._form.either else word]
        return str(self._words["pause"].join(first) + both * bool(first) + last)

    def _matches(self, what: str, edge: Edge) -> bool:
        return bool(re.fullmatch(self._words[what], edge.relation))
