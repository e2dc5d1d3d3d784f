"""What both sides' writers are given, and how they are timed."""

import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed.timing import Timed, timed
from wenqu.questions.source import Prompt, Style
from wenqu.questions.written import BEAMS, AnyWriter
from wenqu.training.corpus import read_rows

SETS = {"zh": "clauses/clauses.dev.jsonl.gz", "en": "reading/xquad-en.test.jsonl.gz"}


def written(writer: AnyWriter, prompts: Sequence[Prompt]) -> Timed:
    """The first prompt only warms the writer up."""

    def write(given: Sequence[Prompt]) -> list[str]:
        found = (own[Style.FORMAL] for own in writer.write_all(given, {Style.FORMAL: BEAMS}))
        return [best[0].text if best else "" for best in found]

    write(prompts[:1])
    return timed(write, prompts[1:])


def prompts_of(data: Path, language: str, count: int) -> list[tuple[Prompt, str]]:
    """Each with the set's own question."""
    rows = read_rows(data / SETS[language])
    rows = [row for row in rows if row["answers"] and row.get("kind") not in ("yes", "no")]
    return [
        (Prompt(row["title"], row["context"], (a["start"], a["start"] + len(a["text"]))), question)
        for row in random.Random(0).sample(rows, count)
        for a, question in [(row["answers"][0], row["question"])]
    ]
