"""What a writer is given to word an answer from, the same way for training and for serving."""

from collections.abc import Iterable

from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.parsing.passage import INDENT
from wenqu.questions.source import Prompt
from wenqu.sentences.evidence import Evidence
from wenqu.text.phrases import join


def prompt_for(evidence: Evidence, facts: Iterable[Fact], pack: Pack) -> Prompt:
    """The verdict if there is one, the excerpt with the answer marked, and then the facts."""
    rules, text = pack.rules("sentences")["prompting"], evidence.passage.text
    spans, (start, end) = evidence.excerpt(pack), evidence.span
    before = join((_led_in(text, a, min(b, start)) for a, b in spans if a < start), pack)
    after = join((text[max(a, end) : b] for a, b in spans if b > end), pack)
    before = rules["verdicts"].get(evidence.kind, "") + before.strip()
    if before and not before[-1].isspace() and text[start - 1 : start].isspace():
        before += " "
    if text[end : end + 1].isspace():
        after = f" {after.lstrip()}"
    forms = rules["relations"]
    said = [
        forms[f.relation].format(start=f.start, end=f.end) for f in facts if f.relation in forms
    ]
    if said:
        after += rules["facts"].format(facts=rules["between_facts"].join(said))
    span = len(before), len(before) + end - start
    return Prompt(evidence.question, before + evidence.answer + after, span)


def _led_in(text: str, start: int, end: int) -> str:
    """A bullet's few words would run into the sentence that stands under it."""
    is_parent = text[end - 1].isalnum() and text.startswith(f"\n{INDENT}", end)
    return text[start:end] + ":" * is_parent
