"""A sentence is whole, stands alone, holds its answer, and has no word from nowhere."""

import re
from itertools import pairwise

from wenqu.sentences.by_characters.comparison import Comparison, squeezed

LONGEST = 150
REPEAT = 6


def is_well_formed(c: Comparison) -> bool:
    said = c.sentence
    stretches = (said[start : start + REPEAT] for start in range(len(said) - REPEAT))
    doubled = re.findall(r"((\w{2,5})\2)", said)
    return (
        len(said) <= LONGEST
        and bool(re.search(f"{c.pack.rules('sentences')['stop']}$", said))
        and not re.search(c.rules["dangling"], said.replace(c.answer, "\0"))
        and all(said.count(left) == said.count(right) for left, right in c.rules["brackets"])
        and all(said.count(own) <= max(1, c.text.count(own)) for own in stretches)
        and all(twice in c.text for twice, _ in doubled)
    )


def holds_answer(c: Comparison) -> bool:
    answer = c.answer.strip(",;。")
    return c.keeps(answer) if c.evidence.is_polar else answer in c.sentence


def invents_nothing(c: Comparison) -> bool:
    """Between copied stretches stand only joining words, and lone characters such as a unit."""
    joining = squeezed(c.pack.rules("sentences")["vocabulary"], c.pack)
    plain = re.sub(c.rules["light"], lambda found: joining[0] * len(found[0]), c.sentence)
    loose = [run for run in c.runs if run.size == 1 and plain[run.start] not in joining]
    letters = [run for run in loose if not c.sentence[run.start].isascii()]
    return all(run.place is not None for run in loose) and all(
        second.start > first.start + 1 for first, second in pairwise(letters)
    )
