"""Whether a sentence says what its evidence says. It trusts no writer, ours or a large model."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import TypeVar

from wenqu.knowledge.facts import Fact
from wenqu.knowledge.mentions import is_mentioned
from wenqu.packs import Pack
from wenqu.sentences import conditions, force, quantities
from wenqu.sentences.by_words import conditions as word_conditions
from wenqu.sentences.by_words import force as word_force
from wenqu.sentences.by_words import form
from wenqu.sentences.by_words import quantities as word_quantities
from wenqu.sentences.by_words.facts import after_stating
from wenqu.sentences.by_words.layout import Layout
from wenqu.sentences.comparison import Comparison, squeezed
from wenqu.sentences.evidence import Evidence
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap

Laid = TypeVar("Laid")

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
    by_words = bool(gap(pack))
    said = " ".join(fold(sentence, pack).split()) if by_words else squeezed(sentence, pack)
    for fact in facts:
        rest = (after_stating if by_words else _after_stating)(fact, said, pack)
        if rest is None or not _is_needed(fact, evidence, pack):
            return Fault.FACT
        said = rest
    if by_words:
        return _first_fault(WORD_CHECKS, Layout(said, evidence, pack))
    return _first_fault(CHECKS, Comparison(said, evidence, pack))


def _first_fault(checks: Mapping[Fault, Callable[[Laid], bool]], laid: Laid) -> Fault | None:
    return next((fault for fault, passes in checks.items() if not passes(laid)), None)


def _is_needed(fact: Fact, evidence: Evidence, pack: Pack) -> bool:
    """Only where the passage lacks the asker's word, and has the fact's other end."""
    plain = fold if gap(pack) else squeezed
    question, text = plain(evidence.question, pack), plain(evidence.passage.text, pack)
    is_bridge = is_mentioned(question, fact.start, pack) and is_mentioned(text, fact.end, pack)
    return is_bridge and not is_mentioned(text, fact.start, pack)


def _after_stating(fact: Fact, said: str, pack: Pack) -> str | None:
    link = pack.rules("sentences")["relations"].get(fact.relation)
    stated = link and re.match(f"{re.escape(fact.start)}(?:{link})(?={re.escape(fact.end)})", said)
    # Its object stands in for the subject, unless the sentence goes on to name it again.
    again = rf"^({re.escape(fact.end)})\W(?=.*\1)"
    return re.sub(again, "", said[stated.end() :]) if stated else None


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
WORD_CHECKS: dict[Fault, Callable[[Layout], bool]] = {
    Fault.FORM: form.is_well_formed,
    Fault.ANSWER: form.holds_answer,
    Fault.NUMBER: word_quantities.agree,
    Fault.NEGATION: word_force.negations_agree,
    Fault.MODAL: word_force.modals_agree,
    Fault.INVENTED: form.invents_nothing,
    Fault.CONDITION: word_conditions.are_kept,
}
