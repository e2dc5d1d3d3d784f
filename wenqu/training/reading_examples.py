"""Examples for reading and for search."""

import random
import re
from collections.abc import Mapping
from pathlib import Path

from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.text.phrases import gap, scaled
from wenqu.text.sentences import sentence_spans
from wenqu.training.corpus import Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.labelled import Labelled, Shelf, read_sets
from wenqu.training.matching_examples import swaps
from wenqu.training.mining import Miner

NAMING_SHARE = 0.08
SWAPPED_SHARE = 0.5
CROWDED_SHARE, LONGEST_RIVAL = 0.15, 220
OFF_TOPIC = 1000
JUDGMENTS = 2500


def add_domain_reading(
    reading: Examples, search: Examples, mined: Mapping[Labelled, list[Clause]], pack: Pack
) -> None:
    for question, wrong in mined.items():
        right = question.clause if question.span else None
        for wording in question.wordings:
            asked = _naming_document(wording, question.clause.title, pack)
            cut = _without_answer(question, pack) if question.kind in ("fact", "story") else []
            shown, span = _among_rivals(question, wrong, pack) if right else (None, None)
            reading.add(Task.READ, asked, shown, cut + wrong, span, question.kind)
            if right:
                search.add(Task.READ, asked, right, wrong)
        if question.kind in ("fact", "table", "list") and random.random() < SWAPPED_SHARE:
            for asked in _about_something_else(question, pack)[:1]:
                reading.add(Task.READ, asked, None, [question.clause])


def add_everyday_reading(reading: Examples, shelf: Shelf, miner: Miner) -> None:
    """As they were asked, against what the search finds for them."""
    for asked in shelf.questions:
        right, wrong = asked.clause if asked.span else None, miner.negatives(asked)
        reading.add(Task.READ, asked.formal, right, wrong, asked.span, asked.kind, "everyday")


def add_open_reading(reading: Examples, search: Examples, data: Path, pack: Pack) -> None:
    mined = set(read_sets(data, "mined", pack))
    for question in (q for q in read_sets(data, "open", pack) if q not in mined):
        wrong = _without_answer(question, pack) if random.random() < 0.3 else []
        reading.add(Task.READ, question.formal, question.clause, wrong, question.span)
        if random.random() < 0.3:
            search.add(Task.READ, question.formal, question.clause)
    judgments = read_sets(data, "judgments", pack)
    for question in random.sample(judgments, min(JUDGMENTS, len(judgments))):
        if question.span:
            reading.add(Task.READ, question.formal, question.clause, (), question.span)
        else:
            reading.add(Task.READ, question.formal, None, [question.clause])


def add_off_topic(reading: Examples, miner: Miner, data: Path, pack: Pack) -> None:
    for question in off_topic_questions(data, pack):
        reading.add(Task.READ, question, None, miner.search(question)[:4])


def off_topic_questions(data: Path, pack: Pack) -> list[str]:
    source = pack.rules("training")["sets"]["off_topic"]
    rows = read_rows(data / f"{source['name']}.jsonl.gz")
    return [row[source["field"]] for row in random.sample(rows, OFF_TOPIC)]


def _among_rivals(
    question: Labelled, wrong: list[Clause], pack: Pack
) -> tuple[Clause, tuple[int, int] | None]:
    """Real clauses are often long, and hold several values of the kind that is asked for."""
    right, span = question.clause, question.span
    rivals = [clause.text for clause in wrong[:5] if clause.title == right.title]
    if not span or not rivals or right.is_row or random.random() > CROWDED_SHARE:
        return right, span
    rival = random.choice(rivals)[: scaled(LONGEST_RIVAL, pack)]
    if random.random() < 0.5:
        return Clause(right.title, f"{right.text}\n{rival}"), span
    shift = len(rival) + 1
    return Clause(right.title, f"{rival}\n{right.text}"), (span[0] + shift, span[1] + shift)


def _about_something_else(question: Labelled, pack: Pack) -> list[str]:
    """The question with one of the clause's words changed for one that the clause lacks."""
    asked, text = random.choice(question.wordings), question.clause.title + question.clause.text
    changed = swaps(asked, pack.rules("training")["siblings"], pack)
    return [swapped for old, new, swapped in changed if old in text and new not in text]


def _without_answer(question: Labelled, pack: Pack) -> list[Clause]:
    """The nearest miss there is: the same passage, less the sentences that hold the answer."""
    text = question.clause.text
    if not question.span:
        return []
    begin, end = question.span
    kept = [text[a:b] for a, b in sentence_spans(text, pack) if b <= begin or a >= end]
    rest = ("\n" if "\n" in text else gap(pack)).join(kept)
    return [Clause(question.clause.title, rest)] if rest and question.answer not in rest else []


def _naming_document(question: str, title: str, pack: Pack) -> str:
    """People say where to look, by the title, its end or its number."""
    if not title or random.random() > NAMING_SHARE:
        return question
    parts = title.split() if gap(pack) else list(title)
    ends = [gap(pack).join(parts[-count:]) for count in ((2, 3) if gap(pack) else (4, 6))]
    name = random.choice([title, *ends, *re.findall(r"^[A-Z]+ ?\d+", title)])
    return str(random.choice(pack.rules("training")["naming"])).format(name=name, question=question)
