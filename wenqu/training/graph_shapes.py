"""Questions for hops, counts, comparisons and superlatives, composed from labelled wordings."""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from wenqu.graph.asking.form import ANSWER, Edge, Extreme, Filter, Form, Operator, Unknown
from wenqu.graph.asking.names import rules
from wenqu.graph.asking.slotting import with_slots
from wenqu.graph.words import inflected, phrased
from wenqu.packs import Pack
from wenqu.text.phrases import join, listed
from wenqu.training.graph_labels import GraphLabels, Relation

OTHER = Unknown("y")
BOUNDS: tuple[Operator, ...] = ("<", "<=", ">", ">=")
# So that the writer copies a relation that it has never met.
UNLABELLED_SHARE = 0.25
TYPED_SHARE = 0.35


class Asked(NamedTuple):
    form: Form
    answers: list[str]
    question: str


class Composer:
    def __init__(self, labels: GraphLabels, pack: Pack, chance: random.Random) -> None:
        self._labels, self._pack, self._chance = labels, pack, chance
        self._shapes = labels.shapes
        self._nouns = sorted(name for name, rows in labels.by_relation.items() if 1 < len(name) < 7)
        self._subjects = {relation.subject for relation in labels.relations}
        self._numbers = listed(self._shapes["number_class"])

    def any(self) -> Asked:
        weights = self._shapes["weights"]
        (shape,) = self._chance.choices(list(weights), list(weights.values()))
        asked: Asked = getattr(self, f"_{shape}")()
        is_typed = "typing" in self._shapes and self._chance.random() < TYPED_SHARE
        return self._typed(asked) if is_typed else asked

    def _typed(self, asked: Asked) -> Asked:
        """With a type for its answer, which the question then names."""
        form, noun = asked.form, self._chance.choice(listed(self._shapes["types"]))
        for pattern, wording in self._shapes["typing"] if not form.among else ():
            question, found = re.subn(pattern, phrased(wording, self._pack, n=noun), asked.question)
            valued = any(e.object == ANSWER for e in form.edges) and re.search(
                r"\d", asked.answers[0]
            )
            if found and not valued:
                edge = Edge(ANSWER, rules(self._pack)["names"]["class_relation"], noun)
                return Asked(replace(form, edges=(edge, *form.edges)), asked.answers, question)
        return asked

    def _pick(self, wanted: Callable[[Relation], object]) -> Relation:
        return self._chance.choice([r for r in self._labels.relations if wanted(r)])

    def _unlabelled(self, relation: Relation) -> Relation:
        if not self._nouns or self._chance.random() > UNLABELLED_SHARE:
            return relation
        name = self._chance.choice(self._nouns)
        sentence = self._shapes["generic_sentence"].replace("{r}", name)
        return replace(relation, name=name, object="", sentence=sentence)

    def _condition(self, class_: str, node: Unknown = ANSWER) -> tuple[Edge, str]:
        relation = self._unlabelled(self._pick(lambda r: r.subject == class_ and not r.ordered))
        value = self._labels.value(relation)
        return Edge(node, relation.name, value), self._predicate(relation, value)

    def _predicate(self, relation: Relation, value: str) -> str:
        said = relation.sentence.format(s="", o=value)
        return said.removeprefix(self._shapes["possessive"]).strip()

    def _class(self) -> str:
        return self._pick(lambda r: True).subject

    def _names(self, class_: str, count: int) -> list[str]:
        return [self._labels.name(class_) for _ in range(count)]

    def _say(self, shape: str, class_: str, **parts: str) -> str:
        usual = {k: text.format(n=class_) for k, text in self._shapes.get("usual", {}).items()}
        words = {"n": class_} | usual | self._shapes["classes"][class_] | parts
        said = phrased(self._shapes["wordings"][shape], self._pack, **words)
        return inflected(said, words.get("inflection", ""), self._pack)

    def _two_hops(self) -> Asked:
        first = self._pick(lambda r: r.phrase and not r.ordered and r.object in self._subjects)
        second = self._pick(lambda r: r.subject == first.object)
        name = self._labels.name(first.subject)
        form = Form((Edge(name, first.name, OTHER), Edge(OTHER, second.name, ANSWER)))
        question = second.question.format(s=first.phrase.format(s=name))
        return Asked(form, [self._labels.value(second)], question)

    def _described(self) -> Asked:
        second = self._pick(lambda r: True)
        edge, said = self._condition(second.subject, OTHER)
        question = second.question.format(s=self._say("described", second.subject, p=said))
        form = Form((edge, Edge(OTHER, second.name, ANSWER)))
        return Asked(form, [self._labels.value(second)], question)

    def _reverse(self) -> Asked:
        class_, count = self._class(), self._chance.randint(1, 3)
        edge, p = self._condition(class_)
        question = self._say("reverse_many" if count > 1 else "reverse_one", class_, p=p)
        return Asked(Form((edge,)), self._names(class_, count), question)

    def _both(self) -> Asked:
        class_, count = self._class(), self._chance.choice((1, 1, 2, 3))
        (one, p), (other, q) = self._condition(class_), self._condition(class_)
        question = self._say("both_many" if count > 1 else "both_one", class_, p=p, q=q)
        return Asked(Form((one, other)), self._names(class_, count), question)

    def _either_or_without(self) -> Asked:
        class_ = self._class()
        (one, p), (other, q) = self._condition(class_), self._condition(class_)
        forms = {
            "either": Form((), either=((one,), (other,))),
            "without": Form((one,), without=((other,),)),
        }
        shape = self._chance.choice(list(forms))
        return Asked(forms[shape], self._names(class_, 3), self._say(shape, class_, p=p, q=q))

    def _shared(self) -> Asked:
        generic = self._shapes["generic_phrase"]
        relation = self._pick(lambda r: r.phrase == generic.replace("{r}", r.name))
        a, b = self._names(relation.subject, 2)
        form = Form((Edge(a, relation.name, ANSWER), Edge(b, relation.name, ANSWER)))
        question = self._say("shared", relation.object, a=a, b=b, r=relation.name)
        return Asked(form, [self._labels.value(relation)], question)

    def _count(self) -> Asked:
        class_, draw = self._class(), self._chance.random()
        (one, p), (other, q) = self._condition(class_), self._condition(class_)
        if draw < 0.55:
            form, question = Form((one,)), self._say("count_subjects", class_, p=p)
        elif draw < 0.7:
            form, question = Form((one, other)), self._say("count_both", class_, p=p, q=q)
        else:
            countable = re.compile(self._shapes["countable"]).search
            relation = self._pick(lambda r: r.phrase and not r.ordered and countable(r.question))
            name, class_ = self._labels.name(relation.subject), relation.object
            form = Form((Edge(name, relation.name, ANSWER),))
            a, w = relation.phrase.format(s=name), relation.question.format(s=name)
            question = self._say("count_objects", class_, a=a, w=w)
        return Asked(replace(form, aggregate="count"), self._names(class_, 3), question)

    def _extreme(self, degree: str) -> tuple[Relation, Extreme, str]:
        relation, largest = self._pick(lambda r: r.ordered), self._chance.random() < 0.5
        said = relation.phrase.split("/")[not largest].format(d=self._shapes["degree"][degree])
        return relation, Extreme(OTHER, largest), said

    def _comparison(self) -> Asked:
        count = self._chance.choice((2, 2, 2, 2, 3))
        relation, extreme, said = self._extreme("two" if count == 2 else "many")
        names = self._names(relation.subject, count)
        form = Form((Edge(ANSWER, relation.name, OTHER),), among=tuple(names), extreme=extreme)
        choices = self._shapes["pause"].join(names[:-1]) + self._shapes["conjunction"] + names[-1]
        question = self._say("comparison", relation.subject, a=choices, e=said)
        return Asked(form, [self._chance.choice(names)], question)

    def _superlative(self) -> Asked:
        relation, extreme, said = self._extreme("many")
        edge, p = self._condition(relation.subject)
        form = Form((edge, Edge(ANSWER, relation.name, OTHER)), extreme=extreme)
        question = self._say("superlative", relation.subject, p=p, e=said)
        return Asked(form, self._names(relation.subject, 1), question)

    def _bounded(self) -> Asked:
        relation, operator = self._pick(lambda r: r.ordered), self._chance.choice(BOUNDS)
        counted = relation.object in self._numbers
        words = rules(self._pack)["operators"] if counted else self._shapes["time_operators"]
        (edge, p), value = self._condition(relation.subject), self._labels.value(relation)
        shape, edges = self._chance.choice((("bounded", ()), ("bounded_both", (edge,))))
        measured = Edge(ANSWER, relation.name, OTHER)
        form = Form((*edges, measured), filters=(Filter(OTHER, operator, value),))
        parts = {"p": p, "r": relation.name, "op": words[operator], "a": value}
        parts["b"] = self._predicate(relation, join([words[operator], value], self._pack))
        question = self._say(shape, relation.subject, **parts)
        return Asked(form, self._names(relation.subject, 3), question)

    def _total(self) -> Asked:
        relation = self._pick(lambda r: r.object in self._numbers)
        edge, p = self._condition(relation.subject, OTHER)
        edges = (edge, Edge(OTHER, relation.name, ANSWER))
        form = Form(edges, aggregate="sum" if self._chance.random() < 0.5 else "avg")
        question = self._say(str(form.aggregate), relation.subject, p=p, r=relation.name)
        return Asked(form, self._names(relation.object, 3), question)

    def _unclassed(self) -> Asked:
        """Things of no labelled class are asked about with no noun, rather than a wrong one."""
        one = self._chance.choice(self._labels.unclassed)
        other = self._chance.choice(self._labels.unclassed)
        peers = [row["subject"] for row in self._labels.peers(one)]
        edges = tuple(Edge(ANSWER, row["relation"], row["object"]) for row in (one, other))
        p, q = (self._shapes["generic_condition"].format(r=r, o=o) for _, r, o in edges)
        measure = self._pick(lambda r: r.object in self._numbers).name
        largest, degree = self._chance.random() < 0.5, self._shapes["degree"]
        ranked, extreme = Edge(ANSWER, measure, OTHER), Extreme(OTHER, largest)
        pair = (one["subject"], peers[-1] if len(peers) > 1 else other["subject"])
        shape, form, answers = self._chance.choice([
            ("both_one", Form(edges), peers[:1]),
            ("both_many", Form(edges), [*pair]),
            ("count_subjects", Form(edges[:1], aggregate="count"), peers),
            ("superlative", Form((edges[0], ranked), extreme=extreme), peers[:1]),
            ("comparison", Form((ranked,), among=pair, extreme=extreme), peers[:1]),
        ])  # fmt: skip
        phrase = self._pick(lambda r: r.name == measure and r.ordered).phrase
        said = phrase.split("/")[not largest].format(d=degree["two" if form.among else "many"])
        a = self._shapes["conjunction"].join(pair)
        return Asked(form, answers, self._say(shape, "", p=p, q=q, e=said, a=a))

    def _unlabelled_hops(self) -> Asked:
        first, second = (self._chance.choice(self._labels.unclassed) for _ in range(2))
        name = first["subject"]
        phrase = self._shapes["generic_phrase"].format(s=name, r=first["relation"])
        form = Form((Edge(name, first["relation"], OTHER), Edge(OTHER, second["relation"], ANSWER)))
        question = with_slots(second["question"], {second["subject"]: phrase}, self._pack)
        return Asked(form, [second["object"]], question)
