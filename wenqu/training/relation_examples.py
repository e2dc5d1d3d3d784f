"""Examples for telling which path through a graph a question asks for."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path as File

from wenqu.graph.answering.path import SAMPLE_LENGTH, Path, Step, masked
from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.text.normalise import fold
from wenqu.text.terms import words
from wenqu.training.corpus import Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.relation_cases import Case, Option, Row, is_held_out
from wenqu.training.relation_chains import Chains
from wenqu.training.relation_queries import query_cases
from wenqu.training.relation_schema import Composer

ROWS = {"kgclue": 5500, "nlpcc2016": 4500}
COMPOSED_ROUNDS = 950
CHAIN_ROUNDS = 900
OFF_GRAPH = 600
PART_NAMED = 800
FORM = set("甲的是什么有?")


def add_relations(examples: Examples, data: File, pack: Pack) -> None:
    def clause(option: Option) -> Clause:
        return Clause(option.sample[:SAMPLE_LENGTH], option.path.word(pack))

    for case in relation_cases(data, pack):
        wrong = [clause(o) for o in case.wrong if not case.right or o.path != case.right.path]
        examples.add(Task.RELATE, case.question, clause(case.right) if case.right else None, wrong)


def relation_cases(data: File, pack: Pack) -> Iterator[Case]:
    sets = {name: list(_rows(data / f"triples/{name}.train.jsonl.gz", pack)) for name in ROWS}
    rivals = Rivals([row for rows in sets.values() for row in rows])
    for name, rows in sets.items():
        yield from map(rivals.case, random.sample(rows, ROWS[name]))
    yield from _part_named(random.sample(rivals.rows, PART_NAMED), pack)
    yield from query_cases(data, pack)
    composer = Composer(pack)
    yield from composer.cases(COMPOSED_ROUNDS)
    yield from Chains(rivals.rows, composer).cases(CHAIN_ROUNDS)
    yield from _off_graph(data, rivals, pack)


def _rows(path: File, pack: Pack) -> Iterator[Row]:
    for row in read_rows(path):
        question = fold(row["question"], pack)
        subject = re.sub(r"\(.*\)$", "", fold(row["subject"], pack)).strip("《》")
        relation = "".join(fold(row["relation"], pack).split())
        if subject and (start := question.find(subject)) >= 0 and not is_held_out(relation):
            question = masked(question, [(start, start + len(subject))], pack)
            yield Row(question, subject, relation, row["object"])


class Rivals:
    """Finds relations that look like a row's own and yet mean something else."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.by_character = defaultdict(list)
        self.wordings = defaultdict(set)
        for row in rows:
            self.wordings[row.relation].add(
                re.sub(r"请问|你知道|[\W吗啊呀呢的是]", "", row.question)
            )
            for character in sorted(set(row.relation) - FORM):
                self.by_character[character].append(row)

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
        shared = [c for c in row.relation + row.question if self.by_character.get(c)]
        # A character of few relations would bring up the same ones every time.
        weights = [min(len(self.by_character[c]), 200) for c in shared]
        picked = random.choices(shared, weights, k=6) if shared else []
        return self.unlike(row, [random.choice(self.by_character[c]) for c in picked])

    def unlike(self, row: Row, others: Sequence[Row]) -> list[Row]:
        """The sets name one relation in many ways, and a synonym must not be taught as wrong."""
        return [other for other in others if not self._may_be_same(row, other)]

    def _may_be_same(self, row: Row, other: Row) -> bool:
        own, its = set(row.relation), set(other.relation)
        return (
            own <= its
            or its <= own | set(row.question)
            or (
                len(own & its) >= 2
                and row.relation[:2] == other.relation[:2]
                and _alike(row, other)
            )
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
        if len(parts := words(row.subject)) > 1:
            cut = random.randrange(1, len(parts))
            head, tail = "".join(parts[:cut]), "".join(parts[cut:])
            if min(len(head), len(tail)) > 1:
                longer = mask + tail if random.random() < 0.8 else head + mask
                yield Case(row.question.replace(mask, longer, 1), None, [_option(row)])


def _off_graph(data: File, rivals: Rivals, pack: Pack) -> Iterator[Case]:
    """Questions for documents, in which some word happens to be a name in the graph."""
    for row in random.sample(read_rows(data / "clauses/clauses.train.jsonl.gz"), OFF_GRAPH):
        question = fold(row.get(random.choice(("question", "chat"))) or row["question"], pack)
        if names := [word for word in words(question) if len(word) > 1]:
            start = question.find(name := random.choice(names[:4]))
            asked = Row(masked(question, [(start, start + len(name))], pack), name, "\0", "")
            yield Case(asked.question, None, [_option(other) for other in rivals.near(asked)])
