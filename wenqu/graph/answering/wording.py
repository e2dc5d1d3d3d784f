"""Says what a walk found, in the triples' own characters."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from string import Formatter

from wenqu.answering.reply import Outcome, Part, Polarity, Record, Reply
from wenqu.graph.answering.entities import Entity
from wenqu.graph.answering.path import Step
from wenqu.graph.answering.typed import Typed, is_yes_or_no
from wenqu.graph.answering.walks import Walk
from wenqu.graph.asking.grammar import say
from wenqu.graph.asking.names import article
from wenqu.graph.names import members, spellings
from wenqu.graph.triple import Triple
from wenqu.graph.words import inflected
from wenqu.packs import Pack

MOST_SHOWN = 20
MOST_FACTS = 10
MOST_CITED = 40

Parts = list[Part]


class Wording:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._rules = pack.rules("graph_answering")
        self._forms = self._rules["wording"]

    def answer(self, question: str, walk: Walk, confidence: float) -> Reply:
        """`question` is folded, with its names masked."""
        if (measure := self._measure(question, walk)) is not None:
            count = str(len(walk.found))
            form = "counted" if walk.complete else "counted_at_least"
            form = "counted_one" if count == "1" and "counted_one" in self._forms else form
            values = self._values(list(walk.found))
            parts = _fill(
                self._forms[form], count=_own(count), measure=_own(measure), values=values
            )
            return self._reply(parts, count, walk.triples, confidence)
        short = "".join(part.text for part in self._values(self._answers(walk)))
        if self._confirms(question, walk):
            parts = _own(self._forms["yes"]) + self._statement(walk)
            return self._reply(parts, short, walk.triples, confidence, confirms=True)
        return self._reply(self._statement(walk), short, walk.triples, confidence)

    def overview(self, entity: Entity, confidence: float) -> Reply:
        return self._reply(self._facts(entity.facts), "", entity.facts, confidence)

    def _reply(
        self,
        parts: Parts,
        short: str,
        triples: Sequence[Triple],
        confidence: float,
        confirms: bool = False,
    ) -> Reply:
        if parts[0].source == "vocabulary":
            parts = _own(inflected(parts[0].text, "sentence", self._pack)) + parts[1:]
        if not parts[-1].text.endswith(self._forms["end"]):
            parts = parts + _own(self._forms["end"])
        citations = tuple(
            Record("triple", t.id, self._forms["citation"].format_map(vars(t)), t.origin)
            for t in triples[:MOST_CITED]
        )
        polarity: Polarity | None = "yes" if confirms else None
        return Reply(Outcome.ANSWERED, tuple(parts), short, polarity, confidence, citations)

    def _measure(self, question: str, walk: Walk) -> str | None:
        """The measure word, if things are to be counted. A stored number is given as it is."""
        asked = re.search(self._rules["questions"]["count"], question)
        if not asked:
            return None
        uncountable = f"{self._rules['questions']['quantity']}|{self._rules['names']['and_so_on']}"
        is_stored = any(re.search(uncountable, value) for value in self._answers(walk))
        if is_stored and not (walk.path.other or walk.path.steps[-1].backward):
            return None
        return str(asked["measure"] or self._forms["measure"])

    def _confirms(self, question: str, walk: Walk) -> bool:
        """Only ever yes: a graph that lacks a fact does not deny it."""
        if not is_yes_or_no(question, self._pack):
            return False
        given = {text for _, text in Typed(question, self._pack).stretches()}
        relations = "".join(walk.path.relations)
        names = (name for value in walk.found for name in spellings(value, self._pack))
        return any(len(name) > 1 and name in given and name not in relations for name in names)

    def _answers(self, walk: Walk) -> list[str]:
        """A list that is stored as one object is given whole."""
        if walk.path.other or walk.path.steps[-1].backward:
            return list(walk.found)
        return list(dict.fromkeys(proof[-1].object for proof in walk.found.values()))

    def _statement(self, walk: Walk) -> Parts:
        steps = [step for step in (*walk.path.steps, walk.path.other) if step]
        is_search = walk.path.other or (len(steps) == 1 and steps[0].backward)
        if not is_search or len(walk.triples) == 1:
            return self._facts(walk.triples)
        if "listed" not in self._forms:
            facts = map(partial(self._shared_fact, list(walk.found)), steps, walk.starts)
            return _join(facts, self._forms["between_facts"])
        conditions = map(self._condition, steps, walk.starts)
        joined = _join(conditions, self._forms["between_conditions"])
        return _fill(
            self._forms["listed"], conditions=joined, values=self._values(list(walk.found))
        )

    def _shared_fact(self, found: list[str], step: Step, start: Entity) -> Parts:
        """What ties all that was found to one of the question's names."""
        subjects, objects = (found, [start.label]) if step.backward else ([start.label], found)
        form = self._form(step.relation, objects)
        form = inflected(form, "of_many", self._pack) if len(subjects) > 1 else form
        subject, values = (self._values(names, self._name) for names in (subjects, objects))
        return _fill(form, subject=subject, values=values)

    def _condition(self, step: Step, start: Entity) -> Parts:
        form = self._for_verb("condition", step.relation) if step.backward else "membership"
        return _fill(self._forms[form], relation=_quoted(step.relation), name=_quoted(start.label))

    def _facts(self, triples: Iterable[Triple]) -> Parts:
        objects = defaultdict(list)
        for triple in triples:
            objects[triple.subject, triple.relation].append(triple.object)
        facts = [
            _fill(
                self._form(relation, values),
                subject=self._name(subject),
                relation=_quoted(relation),
                values=self._values(values, self._name),
            )
            for (subject, relation), values in objects.items()
        ]
        more = _own(self._forms["more"]) * (len(facts) > MOST_FACTS)
        return _join(facts[:MOST_FACTS], self._forms["between_facts"]) + more

    def _values(self, values: Sequence[str], word: Callable[[str], Parts] | None = None) -> Parts:
        shown, between = (
            list(map(word or _quoted, values[:MOST_SHOWN])),
            self._forms["between_values"],
        )
        if len(values) > MOST_SHOWN or len(shown) < 2:
            return _join(shown, between) + _own(self._forms["more"]) * (len(values) > MOST_SHOWN)
        return _join([_join(shown[:-1], between), shown[-1]], self._forms["before_last"])

    def _name(self, name: str) -> Parts:
        return _own(article(name, "", self._pack)) + _quoted(name)

    def _for_verb(self, form: str, relation: str) -> str:
        return f"verb_{form}" if re.search(self._forms["verb"], relation) else form

    def _form(self, relation: str, values: Sequence[str]) -> str:
        """Of a fact. The pack has one for nouns and one for verbs, or goes by its voices."""
        if "fact" in self._forms:
            return str(self._forms[self._for_verb("fact", relation)])
        many = len(values) > 1 or len(members(values[0], self._pack)) > 2
        shape, escaped = "statement_of_many" if many else "statement", re.sub("[{}]", "", relation)
        return say(shape, escaped, values, self._pack, s="{subject}", o="{values}")


def _fill(form: str, **fields: Parts) -> Parts:
    parts = []
    for text, field, _, _ in Formatter().parse(form):
        parts += _own(text) + (fields[field] if field else [])
    return parts


def _own(text: str) -> Parts:
    return [Part(text, "vocabulary")] if text else []


def _quoted(text: str) -> Parts:
    return [Part(text, "passage")]


def _join(pieces: Iterable[Parts], between: str) -> Parts:
    return [part for piece in pieces for part in (*_own(between), *piece)][1:]
