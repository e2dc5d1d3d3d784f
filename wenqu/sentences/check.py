"""Whether a sentence says what its evidence says. It trusts no writer, ours or a large model."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from wenqu.knowledge.facts import Fact
from wenqu.knowledge.mentions import is_mentioned
from wenqu.packs import Pack
from wenqu.sentences.by_characters import checks as by_characters
from wenqu.sentences.by_characters import facts as character_facts
from wenqu.sentences.by_characters.comparison import Comparison, squeezed
from wenqu.sentences.by_words import checks as by_words
from wenqu.sentences.by_words import facts as word_facts
from wenqu.sentences.by_words.layout import Layout
from wenqu.sentences.candidate import Candidate, Fault
from wenqu.sentences.evidence import Evidence
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap

__all__ = ["Fault", "fault_in"]

Laid = TypeVar("Laid", bound=Candidate)


def fault_in(
    sentence: str, evidence: Evidence, pack: Pack, facts: Sequence[Fact] = ()
) -> Fault | None:
    """`facts` are those that the sentence claims to state."""
    is_spaced = bool(gap(pack))
    said = " ".join(fold(sentence, pack).split()) if is_spaced else squeezed(sentence, pack)
    after_stating = word_facts.after_stating if is_spaced else character_facts.after_stating
    for fact in facts:
        rest = after_stating(fact, said, pack)
        if rest is None or not _is_needed(fact, evidence, pack):
            return Fault.FACT
        said = rest
    if is_spaced:
        return _first_fault(by_words.CHECKS, Layout(said, evidence, pack))
    return _first_fault(by_characters.CHECKS, Comparison(said, evidence, pack))


def _first_fault(checks: Mapping[Fault, Callable[[Laid], bool]], laid: Laid) -> Fault | None:
    return next((fault for fault, passes in checks.items() if not passes(laid)), None)


def _is_needed(fact: Fact, evidence: Evidence, pack: Pack) -> bool:
    """Only where the passage lacks the asker's word, and has the fact's other end."""
    plain = fold if gap(pack) else squeezed
    question, text = plain(evidence.question, pack), plain(evidence.passage.text, pack)
    is_bridge = is_mentioned(question, fact.start, pack) and is_mentioned(text, fact.end, pack)
    return is_bridge and not is_mentioned(text, fact.start, pack)
