"""Whether a sentence says what its evidence says. It trusts no writer, ours or a large model."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import pairwise

from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.sentences import conditions, force, quantities
from wenqu.sentences.comparison import Comparison, squeezed
from wenqu.sentences.evidence import Evidence

LONGEST = 150
REPEAT = 6


class Fault(StrEnum):
    FACT = "fact"
    FORM = "form"
    ANSWER = "answer"
    INVENTED = "invented"
    NUMBER = "number"
    NEGATION = "negation"
    MODAL = "modal"
    CONDITION = "condition"


def fault_in(
    sentence: str, evidence: Evidence, pack: Pack, facts: Sequence[Fact] = ()
) -> Fault | None:
    """`facts` are those that the sentence claims to state."""
    said = squeezed(sentence, pack)
    for fact in facts:
        if (rest := _without(fact, said, evidence, pack)) is None:
            return Fault.FACT
        said = rest
    compared = Comparison(said, evidence, pack)
    return next((fault for fault, passes in CHECKS.items() if not passes(compared)), None)


def _without(fact: Fact, said: str, evidence: Evidence, pack: Pack) -> str | None:
    """A fact opens the sentence, and only where the passage lacks the asker's word."""
    link = pack.rules("sentences")["relations"].get(fact.relation)
    stated = link and re.match(f"{re.escape(fact.start)}(?:{link})(?={re.escape(fact.end)})", said)
    text = squeezed(evidence.passage.text, pack)
    if not stated or fact.start in text or fact.end not in text:
        return None
    if fact.start not in squeezed(evidence.question, pack):
        return None
    # Its object stands in for the subject, unless the sentence goes on to name it again.
    return re.sub(rf"^({re.escape(fact.end)})\W(?=.*\1)", "", said[stated.end() :])


def _is_well_formed(c: Comparison) -> bool:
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


def _holds_answer(c: Comparison) -> bool:
    answer = c.answer.strip(",;。")
    return c.keeps(answer) if c.evidence.is_polar else answer in c.sentence


def _invents_nothing(c: Comparison) -> bool:
    """Between copied stretches stand only joining words, and lone characters such as a unit."""
    joining = squeezed(c.pack.rules("sentences")["vocabulary"], c.pack)
    plain = re.sub(c.rules["light"], lambda found: joining[0] * len(found[0]), c.sentence)
    loose = [run for run in c.runs if run.size == 1 and plain[run.start] not in joining]
    letters = [run for run in loose if not c.sentence[run.start].isascii()]
    return all(run.place is not None for run in loose) and all(
        second.start > first.start + 1 for first, second in pairwise(letters)
    )


CHECKS: dict[Fault, Callable[[Comparison], bool]] = {
    Fault.FORM: _is_well_formed,
    Fault.ANSWER: _holds_answer,
    Fault.NUMBER: quantities.agree,
    Fault.NEGATION: force.negations_agree,
    Fault.MODAL: force.modals_agree,
    Fault.INVENTED: _invents_nothing,
    Fault.CONDITION: conditions.are_kept,
}
