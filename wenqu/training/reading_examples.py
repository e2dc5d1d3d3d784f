"""Examples for reading and for search."""

import random
import re
from collections.abc import Mapping
from pathlib import Path

from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.text.sentences import sentence_spans
from wenqu.training.corpus import CAPTION_END, Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.labelled import OPEN_SETS, Labelled, read_set
from wenqu.training.matching_examples import swaps
from wenqu.training.mining import Miner

NAMING_SHARE = 0.08
SWAPPED_SHARE = 0.5
CROWDED_SHARE, LONGEST_RIVAL = 0.15, 220
OFF_TOPIC = 1000
OFF_TOPIC_SET = "paraphrases/lcqmc.dev.jsonl.gz"
# Judgments are far from the product's documents, but a quarter of their questions have no answer.
JUDGMENT_SET, JUDGMENTS = "reading/cjrc.dev", 2500


def add_domain_reading(
    reading: Examples, search: Examples, mined: Mapping[Labelled, list[Clause]], pack: Pack
) -> None:
    for question, wrong in mined.items():
        right = question.clause if question.span else None
        for wording in question.wordings:
            asked = _naming_document(wording, question.clause.title, pack)
            cut = _without_answer(question, pack) if question.kind in ("fact", "story") else []
            shown, span = _among_rivals(question, wrong) if right else (None, None)
            reading.add(Task.READ, asked, shown, cut + wrong, span, question.kind)
            if right:
                search.add(Task.READ, asked, right, wrong)
        if question.kind in ("fact", "table", "list") and random.random() < SWAPPED_SHARE:
            for asked in _about_something_else(question, pack)[:1]:
                reading.add(Task.READ, asked, None, [question.clause])


def add_open_reading(reading: Examples, search: Examples, data: Path, pack: Pack) -> None:
    for question in (q for name in OPEN_SETS for q in read_set(data, name)):
        wrong = _without_answer(question, pack) if random.random() < 0.3 else []
        reading.add(Task.READ, question.formal, question.clause, wrong, question.span)
        if random.random() < 0.3:
            search.add(Task.READ, question.formal, question.clause)
    for question in random.sample(list(read_set(data, JUDGMENT_SET)), JUDGMENTS):
        if question.span:
            reading.add(Task.READ, question.formal, question.clause, (), question.span)
        else:
            reading.add(Task.READ, question.formal, None, [question.clause])


def add_off_topic(reading: Examples, miner: Miner, data: Path) -> None:
    for row in random.sample(read_rows(data / OFF_TOPIC_SET), OFF_TOPIC):
        reading.add(Task.READ, row["a"], None, miner.search(row["a"])[:4])


def _among_rivals(question: Labelled, wrong: list[Clause]) -> tuple[Clause, tuple[int, int] | None]:
    """Real clauses are often long, and hold several values of the kind that is asked for."""
    right, span = question.clause, question.span
    rivals = [clause.text for clause in wrong[:5] if clause.title == right.title]
    if not span or not rivals or CAPTION_END in right.text or random.random() > CROWDED_SHARE:
        return right, span
    rival = random.choice(rivals)[:LONGEST_RIVAL]
    if random.random() < 0.5:
        return Clause(right.title, f"{right.text}\n{rival}"), span
    shift = len(rival) + 1
    return Clause(right.title, f"{rival}\n{right.text}"), (span[0] + shift, span[1] + shift)


def _about_something_else(question: Labelled, pack: Pack) -> list[str]:
    """The question with one of the clause's words changed for one that the clause lacks."""
    asked, text = random.choice(question.wordings), question.clause.title + question.clause.text
    changed = swaps(asked, pack.rules("training")["siblings"])
    return [swapped for old, new, swapped in changed if old in text and new not in text]


def _without_answer(question: Labelled, pack: Pack) -> list[Clause]:
    """The nearest miss there is: the same passage, less the sentences that hold the answer."""
    text = question.clause.text
    if not question.span:
        return []
    begin, end = question.span
    kept = [text[a:b] for a, b in sentence_spans(text, pack) if b <= begin or a >= end]
    rest = ("\n" if "\n" in text else "").join(kept)
    return [Clause(question.clause.title, rest)] if rest and question.answer not in rest else []


def _naming_document(question: str, title: str, pack: Pack) -> str:
    """People say where to look, by the title, its end or its number."""
    if random.random() > NAMING_SHARE:
        return question
    name = random.choice([title, title[-4:], title[-6:], *re.findall(r"^[A-Z]+ ?\d+", title)])
    return str(random.choice(pack.rules("training")["naming"])).format(name=name, question=question)
