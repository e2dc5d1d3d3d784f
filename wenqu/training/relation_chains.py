"""Backward, two-hop and intersection questions around the public sets' thousands of relations.

Many make little sense as facts. They teach the shape of a path apart from any one relation.
"""

import random
import re
from collections.abc import Iterator, Sequence

from wenqu.graph.answering.path import Path, Step
from wenqu.graph.words import units
from wenqu.training.relation_cases import Case, Option, Row
from wenqu.training.relation_schema import NAME, Composer


class Chains:
    def __init__(self, rows: Sequence[Row], composer: Composer) -> None:
        self._rows, self._composer = rows, composer
        self._first, self._second = composer.first, composer.second
        self._links = [
            row
            for row in rows
            if re.fullmatch(composer.forms["link_value"], row.object)
            and re.fullmatch(composer.forms["link_relation"], row.relation)
            and re.search(composer.forms["asks_for_a_name"], row.question)
        ]

    def cases(self, rounds: int) -> Iterator[Case]:
        for _ in range(rounds):
            yield self._backward(*self._draw())
            yield self._two_hops(False, *self._draw())
            yield self._two_hops(random.random() < 0.6, *self._draw())
            yield from self._both(*self._draw())

    def _backward(self, link: Row, other: Row, _: Row, stray: Row) -> Case:
        step = Step(link.relation, True)
        wrong = [
            _option(stray.object, step, Step(stray.relation)),
            _option(other.object, step, Step(other.relation)),
            _option(link.object, Step(link.relation)),
            _option(other.subject, Step(other.relation, True)),
            _option(other.subject, step, Step(other.relation, True)),
        ]
        question = self._word("any_backward", R=link.relation).replace(NAME, self._first)
        return Case(self._composer.dress(question), _option(link.subject, step), wrong)

    def _two_hops(self, backward: bool, link: Row, other: Row, asked: Row, stray: Row) -> Case:
        first, last = Step(link.relation, backward), Step(asked.relation)
        phrase = self._word("any_bearer" if backward else "any_value", R=link.relation)
        wrong = [
            _option(link.subject if backward else link.object, first),
            _option(asked.object, last),
            _option(stray.object, first, Step(stray.relation)),
            _option(asked.object, Step(other.relation, random.random() < 0.5), last),
            _option(link.object, last, first),
            _option(other.subject, first, Step(other.relation, True)),
        ]
        question = asked.question.replace(self._first, phrase.replace(NAME, self._first), 1)
        return Case(question, _option(asked.object, first, last), wrong)

    def _both(self, link: Row, other: Row, _: Row, stray: Row) -> Iterator[Case]:
        one, two, third = (Step(row.relation, True) for row in (link, other, stray))
        said = self._word("any_predicate", R=link.relation)
        also = self._word("any_predicate", R=other.relation).replace(NAME, self._second)
        question = self._composer.dress(self._word("boths", P=said, Q=also))
        pairs = [(one, two), (two, one), (third, two), (one, third)]
        right, *wrong = (Option(Path((a,), b), link.subject) for a, b in pairs)
        yield Case(question.replace(NAME, self._first), right, wrong)
        if random.random() < 0.5:
            link, other = other, link
            question = question.replace(NAME, other.object).replace(self._second, self._first)
        else:
            question = question.replace(self._second, other.object).replace(NAME, self._first)
        step = Step(link.relation, True)
        onward = [_option(row.object, step, Step(row.relation)) for row in (other, stray)]
        yield Case(question, None, [_option(link.subject, step), *onward])

    def _draw(self) -> list[Row]:
        """Two relations that lead to names and two of any kind, with no word in common."""
        while True:
            rows = random.sample(self._links, 2) + random.sample(self._rows, 2)
            said = [unit for row in rows for unit in set(units(row.relation, self._composer.pack))]
            if len(said) == len(set(said)):
                return rows

    def _word(self, form: str, **parts: str) -> str:
        return self._composer.fill(form, random.choice(self._composer.forms["counted"]), **parts)


def _option(sample: str, *steps: Step) -> Option:
    return Option(Path(steps), sample)
