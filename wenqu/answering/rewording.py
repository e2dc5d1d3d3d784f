"""Turning a reply that quotes into one that speaks, where that can be done safely."""

from dataclasses import replace

from wenqu.answering.reply import Citation, Record, Reply
from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.sentences.clerk import Clerk, Wording
from wenqu.sentences.evidence import Evidence


def reworded(question: str, reply: Reply, clerk: Clerk, knowledge: Knowledge | None) -> Reply:
    evidence = _evidence(question, reply, clerk.pack)
    unworded = "list" if isinstance(reply.citations[0], Record) else "clause"
    wording = clerk.word(evidence, knowledge) if evidence else Wording(None, unworded)
    reply = replace(reply, trace=replace(reply.trace, wording=wording.by, check=wording.why))
    if not wording.sentence:
        return reply
    verdict = reply.parts[:1] if reply.polarity else ()
    # A clause that the answer refers to is quoted after it.
    referred = reply.parts[len(verdict) + 1 :] if reply.kind else ()
    parts = verdict + wording.sentence.parts + referred
    return replace(reply, parts=parts, facts=wording.sentence.facts)


def _evidence(question: str, reply: Reply, pack: Pack) -> Evidence | None:
    cited = reply.citations[0]
    if isinstance(cited, Citation):
        if not cited.highlight or not reply.kind:
            return None
        source = cited.source
        return Evidence(
            question, source.context, source.passage, cited.highlight, reply.kind, cited.seen
        )
    # One triple, asked for its object.
    between = pack.rules("answering")["wording"]["row"]["caption"]
    subject, *rest = cited.text.split(between)
    if len(reply.citations) > 1 or reply.polarity or rest[1:] != [reply.short_answer]:
        return None
    text = pack.rules("sentences")["triple"].format(
        subject=subject, relation=rest[0], object=rest[1]
    )
    span = len(text) - len(reply.short_answer), len(text)
    return Evidence(question, "", Passage(text, is_row=True), span, "fact")
