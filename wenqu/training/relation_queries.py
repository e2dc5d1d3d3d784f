"""Relation examples from questions that people wrote for SPARQL queries."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path as File
from typing import Any

from wenqu.graph.answering.path import Path, Step, masked
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.training.corpus import read_rows
from wenqu.training.relation_cases import Case, Option, is_held_out

TERM = r'(<[^>]+>|"[^"]*"|\?\w+)'
PATTERN = re.compile(rf"{TERM}\s*<([^>]+)>\s*{TERM}")
# The set asks about a few medical relations hundreds of times.
MOST_PER_PATH = 25

Spans = list[tuple[int, int]]


def query_cases(data: File, pack: Pack) -> Iterator[Case]:
    by_path = defaultdict(list)
    for row in read_rows(data / "subgraphs/ckbqa.train.jsonl.gz"):
        question = fold(row["question"], pack)
        if not is_held_out(row["id"]) and (found := read_query(row, question, pack)):
            by_path[found[0]].append((question, found[1], _bare(row["answers"][0], pack)))
    endings = [Option(Path(path.steps[-1:]), rows[0][2]) for path, rows in by_path.items()]
    for path, rows in by_path.items():
        for question, spans, answer in rows[:MOST_PER_PATH]:
            asked, right = masked(question, spans, pack), Option(path, answer)
            unasked = [o for o in random.sample(endings, 20) if _unasked(o, path, asked)]
            yield Case(asked, right, _wrong(right, unasked, endings))
            if path.other:
                alone = Option(Path(path.steps), answer)
                yield Case(masked(question, spans[:1], pack), None, [alone])


def read_query(row: dict[str, Any], question: str, pack: Pack) -> tuple[Path, Spans] | None:
    """The query as a path and its names' places, if it is one and the question has the names."""
    form = row["logical_form"]
    patterns, target = PATTERN.findall(form), re.search(r"\?\w+", form)
    if not target or not row["answers"] or re.search(r"filter|order|union", form, re.IGNORECASE):
        return None
    anchored, onward = [], []
    for subject, relation, value in patterns:
        if subject[0] == value[0] == "?":
            onward.append(Step(relation, subject == target[0]))
            continue
        name, variable = (value, subject) if subject[0] == "?" else (subject, value)
        start = question.find(name := _bare(name, pack))
        if start < 0 or not name or variable[0] != "?":
            return None
        anchored.append(((start, start + len(name)), Step(relation, variable == subject), variable))
    anchored.sort(key=lambda anchor: anchor[0])
    spans, steps = [a[0] for a in anchored], [a[1] for a in anchored]
    direct = [a[2] == target[0] for a in anchored]
    if (direct, len(onward)) in (([True], 0), ([False], 1)):
        return Path((*steps, *onward)), spans
    if direct == [True, True] and not onward and spans[0][1] <= spans[1][0]:
        return Path((steps[0],), steps[1]), spans
    return None


def _bare(term: str, pack: Pack) -> str:
    return re.sub(r"_\(.*", "", fold(term.split("^^")[0].strip('<>"'), pack))


def _unasked(option: Option, path: Path, question: str) -> bool:
    taken = question + "".join(step.relation for step in path.steps)
    return len(set(option.path.steps[0].relation) & set(taken)) < 2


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
