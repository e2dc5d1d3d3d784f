"""Examples for telling a rewording of a question from a near miss."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.text.phrases import holds, listed, spans_of
from wenqu.training.corpus import Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.labelled import LABELS, Labelled
from wenqu.training.mining import likeness

PAIRS_PER_SET = 2000
MOST_QUESTIONS = 14_000


def add_matching(examples: Examples, questions: Sequence[Labelled], pack: Pack) -> None:
    by_title = defaultdict(list)
    for question in questions:
        by_title[question.clause.title].append(question)
    for question in random.sample(questions, min(MOST_QUESTIONS, len(questions))):
        rivals = rivals_of(question, by_title[question.clause.title])
        if question.chat:
            wrong = near_misses(question.formal, question.chat, pack) + rivals
            _add(examples, question.chat, question.formal, wrong)
        # Without pairs this close, a long overlap would itself come to mean "near miss".
        if random.random() < 0.4:
            wrong = near_misses(question.formal, question.formal, pack) + rivals
            _add(examples, _lightly_reworded(question.formal, pack), question.formal, wrong)


def rivals_of(question: Labelled, others: Sequence[Labelled]) -> list[str]:
    """The questions most like it that have another answer."""
    rivals = [other.formal for other in others if _differ(other, question)]
    return sorted(rivals, key=lambda rival: -likeness(rival, question.formal))[:5]


def add_labelled_pairs(examples: Examples, data: Path, pack: Pack) -> None:
    for path in sorted((LABELS / pack.language / "matching").glob("*.jsonl")):
        for row in read_rows(path):
            for same in row["same"]:
                _add(examples, same, row["question"], row["different"])
            for different in row["different"]:
                _add(examples, different, None, [row["question"], random.choice(row["same"])])
    for name in pack.rules("training")["sets"]["pairs"]:
        for row in random.sample(read_rows(data / f"{name}.jsonl.gz"), PAIRS_PER_SET):
            _add(examples, row["a"], *((row["b"], []) if row["same"] else (None, [row["b"]])))


def near_misses(question: str, asked: str, pack: Pack) -> list[str]:
    """`question` with one decisive word changed, of those that `asked` has too."""
    rules = pack.rules("training")
    changed = [
        swapped for old, _, swapped in swaps(question, rules["siblings"], pack) if old in asked
    ]
    for number in re.finditer(rules["numeral"], question):
        if number[0] in asked:
            other = (
                str(int(number[0]) + random.choice((1, 2, 5, 10))) if number[0].isdecimal() else ""
            )
            other = other or random.choice(rules["numerals"].replace(number[0], ""))
            changed.append(question[: number.start()] + other + question[number.end() :])
    return random.sample(changed, min(2, len(changed)))


def swaps(question: str, lines: Sequence[str], pack: Pack) -> list[tuple[str, str, str]]:
    """For each line with a word in the question: that word, another, and the question with it."""
    found = []
    for line in map(listed, lines):
        old = max((word for word in line if holds(question, word, pack)), key=len, default="")
        others = [word for word in line if word != old and (word in old or word not in question)]
        if old and others:
            new = random.choice(others)
            start, end = spans_of(question, old, pack)[0]
            found.append((old, new, question[:start] + new + question[end:]))
    return found


def _lightly_reworded(question: str, pack: Pack) -> str:
    rules = pack.rules("training")
    question = random.choice(
        [swap[2] for swap in swaps(question, rules["alike"], pack)] or [question]
    )
    return str(random.choice(rules["fillers"])).format(
        question=question[: random.choice((-1, 999))]
    )


def _differ(one: Labelled, other: Labelled) -> bool:
    if one.span and other.span:
        return one.answer not in other.answer and other.answer not in one.answer
    return one.clause == other.clause and one.span != other.span


def _add(examples: Examples, asked: str, right: str | None, wrong: Sequence[str]) -> None:
    entry = Clause("", right) if right else None
    examples.add(Task.MATCH, asked, entry, [Clause("", text) for text in wrong if text != right])
