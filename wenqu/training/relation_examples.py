"""Examples for telling which path through a graph a question asks for."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path as File
from typing import Any

from wenqu.graph.answering.path import Path, Step, masked, shown
from wenqu.graph.words import units
from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap, spans_of
from wenqu.text.terms import stop_words, words
from wenqu.training.corpus import Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.graph_labels import GraphLabels
from wenqu.training.relation_cases import Case, Option, Row, is_held_out
from wenqu.training.relation_chains import Chains
from wenqu.training.relation_queries import listed_queries, query_cases, sparql_queries
from wenqu.training.relation_schema import Composer


def add_relations(examples: Examples, data: File, pack: Pack) -> None:
    def clause(option: Option) -> Clause:
        return Clause(shown(option.sample, pack), option.path.word(pack))

    for case in relation_cases(data, pack):
        wrong = [clause(o) for o in case.wrong if not case.right or o.path != case.right.path]
        examples.add(Task.RELATE, case.question, clause(case.right) if case.right else None, wrong)


def relation_cases(data: File, pack: Pack) -> Iterator[Case]:
    composer = Composer(pack)
    sources, amounts = composer.forms["sources"], composer.forms["amounts"]
    sets = [
        (list(_rows(read_rows(data / f"{name}.jsonl.gz"), pack)), count)
        for name, count in sources["triples"].items()
    ]
    if "labelled" in sources:
        sets.append((list(_rows(_labelled(data, pack), pack)), sources["labelled"]))
    rivals = Rivals([row for rows, _ in sets for row in rows], sources, pack)
    for rows, count in sets:
        yield from map(rivals.case, random.sample(rows, count))
    yield from _part_named(random.sample(rivals.rows, amounts["part_named"]), pack)
    if "queries" in sources:
        queries = sparql_queries(data / f"{sources['queries']}.jsonl.gz", pack)
    else:
        queries = listed_queries(data, GraphLabels(data, pack, random.Random(0)).sentences, pack)
    yield from query_cases(queries, amounts["most_per_path"], pack)
    yield from composer.cases(amounts["composed_rounds"])
    yield from Chains(rivals.rows, composer).cases(amounts["chain_rounds"])
    questions = read_rows(data / f"{sources['off_graph']}.jsonl.gz")
    yield from _off_graph(random.sample(questions, amounts["off_graph"]), rivals, pack)


def _labelled(data: File, pack: Pack) -> Iterator[dict[str, Any]]:
    """The writer's labelled questions, shaped like the rows of a public set."""
    labels = GraphLabels(data, pack, random.Random(0))
    for relation in labels.relations * 2:
        name = labels.name(relation.subject)
        question = relation.question.format(s=name) + random.choice(["?", "?", ""])
        triple = {"subject": name, "relation": relation.name, "object": labels.value(relation)}
        yield triple | {"question": question}


def _rows(rows: Iterable[dict[str, Any]], pack: Pack) -> Iterator[Row]:
    for row in rows:
        question = fold(row["question"], pack)
        subject = re.sub(r"\(.*\)$", "", fold(row["subject"], pack)).strip("《》")
        relation = gap(pack).join(fold(row["relation"], pack).split())
        if subject and (start := question.find(subject)) >= 0 and not is_held_out(relation):
            question = masked(question, [(start, start + len(subject))], pack)
            yield Row(question, subject, relation, row["object"])


class Rivals:
    """Finds relations that look like a row's own and yet mean something else."""

    def __init__(self, rows: Sequence[Row], sources: dict[str, Any], pack: Pack) -> None:
        self.rows, self._units = rows, cache(partial(units, pack=pack))
        self.by_unit = defaultdict(list)
        self.wordings = defaultdict(set)
        for row in rows:
            self.wordings[row.relation].add(re.sub(sources["small_talk"], "", row.question))
            for unit in sorted(set(self._units(row.relation)) - set(sources["form"])):
                self.by_unit[unit].append(row)

    def case(self, row: Row) -> Case:
        step = Step(row.relation)
        other, *easy = self.unlike(row, random.sample(self.rows, 12))[:6]
        shapes = [
            Option(Path((Step(row.relation, True),)), other.subject),
            Option(Path((step, Step(other.relation))), other.object),
            Option(Path((Step(other.relation), step)), row.object),
        ]
        hard = [*map(_option, self.near(row)[:1] + easy[:2]), random.choice(shapes)]
        return Case(row.question, _option(row), [*hard, *map(_option, easy[2:])])

    def near(self, row: Row) -> list[Row]:
        said = self._units(row.relation) + self._units(row.question)
        shared = [c for c in said if self.by_unit.get(c)]
        # A character or word of few relations would bring up the same ones every time.
        weights = [min(len(self.by_unit[c]), 200) for c in shared]
        picked = random.choices(shared, weights, k=6) if shared else []
        return self.unlike(row, [random.choice(self.by_unit[c]) for c in picked])

    def unlike(self, row: Row, others: Sequence[Row]) -> list[Row]:
        """The sets name one relation in many ways, and a synonym must not be taught as wrong."""
        return [other for other in others if not self._may_be_same(row, other)]

    def _may_be_same(self, row: Row, other: Row) -> bool:
        mine, theirs = self._units(row.relation), self._units(other.relation)
        own, its = set(mine), set(theirs)
        return (
            own <= its
            or its <= own | set(self._units(row.question))
            or (len(own & its) >= 2 and mine[:2] == theirs[:2] and _alike(row, other))
            or not self.wordings[row.relation].isdisjoint(self.wordings[other.relation])
        )


def _alike(row: Row, other: Row) -> bool:
    return bool(re.search(r"\d", row.object)) == bool(re.search(r"\d", other.object))


def _option(row: Row) -> Option:
    return Option(Path((Step(row.relation),)), row.object)


def _part_named(rows: Sequence[Row], pack: Pack) -> Iterator[Case]:
    """The graph knows 厦门, and the question is about 厦门理工学院."""
    mask = pack.rules("graph_answering")["paths"]["masks"][0]
    for row in rows:
        if len(parts := words(row.subject, pack)) > 1:
            cut = random.randrange(1, len(parts))
            head, tail = gap(pack).join(parts[:cut]), gap(pack).join(parts[cut:])
            if min(len(head), len(tail)) > 1:
                longer = gap(pack).join((mask, tail) if random.random() < 0.8 else (head, mask))
                yield Case(row.question.replace(mask, longer, 1), None, [_option(row)])


def _off_graph(rows: Iterable[dict[str, Any]], rivals: Rivals, pack: Pack) -> Iterator[Case]:
    """Questions for documents, in which some word happens to be a name in the graph."""
    for row in rows:
        question = fold(row.get(random.choice(("question", "chat"))) or row["question"], pack)
        # Among spaced words, the first few are mostly stop words, which name nothing.
        never = stop_words(pack) if gap(pack) else ()
        if names := [word for word in words(question, pack) if len(word) > 1 and word not in never]:
            spans = spans_of(question, name := random.choice(names[:4]), pack)
            asked = Row(masked(question, spans[:1], pack), name, "\0", "")
            yield Case(asked.question, None, [_option(other) for other in rivals.near(asked)])
