"""The questions that every system is asked, and what counts as right."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.evaluation import DOMAINS, LANGUAGE, questions_of
from wenqu.packs import Pack
from wenqu.text.normalise import fold

PACK = Pack(LANGUAGE)
# Haystack cannot list, quote a clause or say yes, so only these kinds are judged.
SHORT_KINDS = ("fact", "colloquial", "table")
# The characters that a short answer may add to an accepted one, as in the sets' own scorer.
SLACK = 30
WARM_UPS = 2


@dataclass(frozen=True)
class Question:
    domain: str
    text: str
    kind: str = "fact"
    answers: tuple[str, ...] = ()

    def accepts(self, short_answer: str) -> bool:
        given = _bare(short_answer)
        return any(
            re.search(rf"(?<![\d.]){re.escape(a)}(?!\.?\d)", given) and len(given) <= len(a) + SLACK
            for a in map(_bare, self.answers)
        )


def dev_questions(data: Path) -> tuple[list[Question], list[Question]]:
    """Those that warm a system up, and the rest in a fixed shuffle of both domains."""
    warm_ups, rest = [], []
    for domain in DOMAINS:
        rows = questions_of(domain, data)
        own = [Question(domain, r["question"], r["kind"], tuple(r["answers"])) for r in rows]
        warm_ups += [q for q in own if q.kind == "definition"][:WARM_UPS]
        rest += [q for q in own if q not in warm_ups]
    return warm_ups, random.Random(0).sample(rest, len(rest))


def rights(questions: Sequence[Question], answers: Sequence[str]) -> list[bool]:
    """Declining counts as wrong."""
    pairs = zip(questions, answers, strict=True)
    return [question.accepts(answer) for question, answer in pairs if question.kind in SHORT_KINDS]


def declines(questions: Sequence[Question], answers: Sequence[str]) -> list[bool]:
    pairs = zip(questions, answers, strict=True)
    return [not answer for question, answer in pairs if question.kind == "unanswerable"]


def _bare(text: str) -> str:
    return "".join(fold(text, PACK).split())
