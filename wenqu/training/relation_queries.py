"""Relation examples from questions that people wrote for SPARQL queries."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path as File
from typing import Any, NamedTuple

from wenqu.graph.answering.path import Path, Step, masked
from wenqu.graph.asking.names import bare
from wenqu.graph.asking.prompt import form_slots
from wenqu.graph.words import units
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap
from wenqu.training.corpus import read_rows
from wenqu.training.graph_listings import as_query, listed_questions, says_all
from wenqu.training.relation_cases import Case, Option, is_held_out

TERM = r'(<[^>]+>|"[^"]*"|\?\w+)'
PATTERN = re.compile(rf"{TERM}\s*<([^>]+)>\s*{TERM}")

Spans = list[tuple[int, int]]


class Query(NamedTuple):
    """`spans` are where the folded question has the path's names."""

    path: Path
    question: str
    spans: Spans
    answer: str


def query_cases(queries: Iterable[Query], most_per_path: int, pack: Pack) -> Iterator[Case]:
    by_path = defaultdict(list)
    for query in queries:
        by_path[query.path].append(query)
    endings = [Option(Path(path.steps[-1:]), own[0].answer) for path, own in by_path.items()]
    for path, own in by_path.items():
        for _, question, spans, answer in own[:most_per_path]:
            asked, right = masked(question, spans, pack), Option(path, answer)
            unasked = [o for o in random.sample(endings, 20) if _unasked(o, path, asked, pack)]
            yield Case(asked, right, _wrong(right, unasked, endings))
            if path.other:
                alone = Option(Path(path.steps), answer)
                yield Case(masked(question, spans[:1], pack), None, [alone])


def sparql_queries(file: File, pack: Pack) -> Iterator[Query]:
    for row in read_rows(file):
        question = fold(row["question"], pack)
        if not is_held_out(row["id"]) and (found := read_query(row, question, pack)):
            yield Query(found[0], question, found[1], _bare(row["answers"][0], pack))


def listed_queries(data: File, sentences: Mapping[str, str], pack: Pack) -> Iterator[Query]:
    """Those of the questions with bare lists of triples that come down to a path."""
    for asked in filter(None, (as_query(each, pack) for each in listed_questions(data, pack))):
        if len(asked.form.edges) > 1 and not says_all(asked, sentences, pack):
            continue
        slots = form_slots(asked.form, pack)
        names = {slot: bare(str(name), pack) for name, slot in slots.items()}
        question = fold(asked.question.translate(str.maketrans(names)), pack)
        terms = {name: f"<{name}>" for name in slots}
        terms |= {node: f"?v{number}" for number, node in enumerate(asked.form.unknowns)}
        patterns = [(terms[s], relation, terms[o]) for s, relation, o in asked.form.edges]
        if found := _path(patterns, "?v0", question, pack):
            yield Query(found[0], question, found[1], asked.answers[0])


def read_query(row: dict[str, Any], question: str, pack: Pack) -> tuple[Path, Spans] | None:
    """The query as a path and its names' places, if it is one and the question has the names."""
    form = row["logical_form"]
    patterns, target = PATTERN.findall(form), re.search(r"\?\w+", form)
    if not target or not row["answers"] or re.search(r"filter|order|union", form, re.IGNORECASE):
        return None
    return _path(patterns, target[0], question, pack)


def _path(
    patterns: Sequence[tuple[str, str, str]], target: str, question: str, pack: Pack
) -> tuple[Path, Spans] | None:
    anchored, onward = [], []
    for subject, relation, value in patterns:
        if subject[0] == value[0] == "?":
            onward.append(Step(relation, subject == target))
            continue
        name, variable = (value, subject) if subject[0] == "?" else (subject, value)
        start = question.find(name := _bare(name, pack))
        if start < 0 or not name or variable[0] != "?":
            return None
        anchored.append(((start, start + len(name)), Step(relation, variable == subject), variable))
    anchored.sort(key=lambda anchor: anchor[0])
    spans, steps = [a[0] for a in anchored], [a[1] for a in anchored]
    direct = [a[2] == target for a in anchored]
    if (direct, len(onward)) in (([True], 0), ([False], 1)):
        return Path((*steps, *onward)), spans
    if direct == [True, True] and not onward and spans[0][1] <= spans[1][0]:
        return Path((steps[0],), steps[1]), spans
    return None


def _bare(term: str, pack: Pack) -> str:
    return re.sub(r"_\(.*", "", fold(term.split("^^")[0].strip('<>"'), pack))


def _unasked(option: Option, path: Path, question: str, pack: Pack) -> bool:
    """One character in common means little, and one word a lot."""
    taken = gap(pack).join([question, *(step.relation for step in path.steps)])
    shared = set(units(option.path.steps[0].relation, pack)) & set(units(taken, pack))
    return len(shared) < (1 if gap(pack) else 2)


def _wrong(right: Option, unasked: list[Option], endings: list[Option]) -> list[Option]:
    path, (one, two, *rest) = right.path, unasked
    first, other = path.steps[0], two.path.steps[0]
    if path.other:
        changed = [Path(one.path.steps, path.other), replace(path, other=other)]
        return [Option(each, right.sample) for each in changed]
    longer = Option(Path((first, *one.path.steps)), one.sample)
    if len(path.steps) == 1:
        turned = Option(Path((Step(first.relation, not first.backward),)), rest[0].sample)
        return [turned, longer, two, *rest[:3]]
    midway = next((o.sample for o in endings if o.path.steps == (first,)), two.sample)
    return [
        Option(Path((first,)), midway),
        Option(Path(path.steps[1:]), right.sample),
        longer,
        Option(Path((other, path.steps[1])), right.sample),
        *rest[:2],
    ]
