"""Examples of questions that are asked in another language than their documents'."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.training.corpus import Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.labelled import LABELS, Labelled
from wenqu.training.matching_examples import near_misses, rivals_of
from wenqu.training.reading_examples import off_topic_questions

# A foreign question is searched by meaning alone, so it meets looser hits than were mined.
STRANGERS = 3


def digest(question: str) -> str:
    return hashlib.sha1(question.encode()).hexdigest()[:10]


def translations(pack: Pack, asker: Pack) -> dict[str, str]:
    """By the digest of a formal question of `pack`'s labels."""
    rows = read_rows(LABELS / pack.language / "translations" / f"{asker.language}.jsonl")
    return {row["of"]: row["question"] for row in rows}


def across_examples(
    mined: Mapping[Labelled, list[Clause]], data: Path, pack: Pack, asker: Pack
) -> Examples:
    """Each question is matched with its passage, and with its own wording in the documents'."""
    examples, translated = Examples(pack), translations(pack, asker)
    clauses, by_title = [question.clause for question in mined], defaultdict(list)
    for question in mined:
        by_title[question.clause.title].append(question)
    for q, wrong in mined.items():
        if q.span and (asked := translated.get(digest(q.formal))):
            loose = random.sample(clauses, STRANGERS)
            examples.add(Task.READ, asked, q.clause, wrong + loose, q.span, q.kind)
            rivals = rivals_of(q, by_title[q.clause.title]) + near_misses(q.formal, q.formal, pack)
            rivals.append(random.choice(by_title[loose[0].title]).formal)
            examples.add(Task.MATCH, asked, Clause("", q.formal), [Clause("", r) for r in rivals])
    for asked in off_topic_questions(data, asker)[:300]:
        examples.add(Task.READ, asked, None, random.sample(clauses, STRANGERS))
    return examples
