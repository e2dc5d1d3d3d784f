"""The rows that teach a writer to word answers, where a pack has no generator of its own."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from wenqu.knowledge.facts import Fact, Knowledge, MemoryKnowledge
from wenqu.knowledge.mentions import is_mentioned
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.questions.source import Style
from wenqu.sentences.check import fault_in
from wenqu.sentences.evidence import BRIDGE, Evidence, ranked_facts
from wenqu.sentences.prompting import prompt_for
from wenqu.text.normalise import fold
from wenqu.training.bare_sentences import bare_worded
from wenqu.training.corpus import read_rows
from wenqu.training.labelled import read_shelf
from wenqu.training.sentence_examples import Worded, fact_of, own_rows, worded_row
from wenqu.training.writing_examples import Row

USELESS_FACTS = 3
# The share of rows that are shown facts which they have no use for.
DISTRACTED = 0.25
LONGEST_COPIED = 170
# Rows are few among the labels, and need wording most.
ROW_TIMES = 3


def sentence_writing_rows(data: Path, pack: Pack) -> Iterator[Row]:
    chance, labels = random.Random(0), list(labelled_worded(data, pack, held_out=False))
    crowd = (fact_of(row, pack) for row in read_rows(data / f"conceptnet/{pack.language}.jsonl.gz"))
    shown = pack.rules("sentences")["prompting"]["relations"]
    knowledge = MemoryKnowledge(
        [*(w.fact for w in labels if w.fact), *(f for f in crowd if f.relation in shown)]
    )
    for label in labels:
        for worded in filter(None, (_faithful(own, pack) for own in _variants(label, pack))):
            is_distracted = chance.random() < DISTRACTED * (2 if worded.fact else 1)
            facts = _useless(worded.evidence, knowledge, chance, pack) if is_distracted else []
            if worded.fact:
                facts.insert(chance.randint(0, len(facts)), worded.fact)
            times = ROW_TIMES if worded.evidence.passage.is_row else 1
            yield from [_row("sentence", worded, facts, pack)] * times
    yield from (_row("sentence-bare", worded, (), pack) for worded in bare_worded(data, pack))


def labelled_worded(data: Path, pack: Pack, held_out: bool) -> Iterator[Worded]:
    """Each label that has a sentence, in its formal wording and then in its chat wording."""
    titles = {clause.title for clause in read_shelf(data, pack.language).part(held_out).clauses}
    for row in own_rows(data, pack):
        if row["title"] in titles and row["kind"] != "list":
            formal = worded_row(row, pack)
            yield formal
            if row["chat"]:
                chat = replace(formal.evidence, question=row["chat"])
                yield replace(formal, evidence=chat, is_chat=True)


def _variants(worded: Worded, pack: Pack) -> Iterator[Worded]:
    """A fact is stated only if it is given and was asked about. A row may become a triple."""
    rules = pack.rules("sentences")["examples"]
    worded = replace(worded, sentence=re.sub(rules["conclusion"], "", worded.sentence))
    if not (fact := worded.fact):
        yield worded
        if worded.evidence.passage.is_row and not worded.evidence.is_polar:
            yield replace(worded, evidence=_as_triple(worded.evidence, pack))
    elif opening := re.match(rules["stated_fact"], worded.sentence):
        rest = worded.sentence[opening.end() :]
        yield replace(worded, sentence=rest[:1].upper() + rest[1:], fact=None)
        if is_mentioned(fold(worded.evidence.question, pack), fact.start, pack):
            yield from [worded] * 2


def _as_triple(evidence: Evidence, pack: Pack) -> Evidence:
    marks, text = pack.rules("answering")["wording"]["row"], evidence.passage.text
    subject = text.rpartition(marks["caption"])[2].split(marks["cell"])[0]
    header = re.split(f"[{marks['caption']}{marks['cell']}]", text[: evidence.span[0]])[-1]
    triple = pack.rules("sentences")["triple"].format(
        subject=subject.partition(marks["value"])[2],
        relation=header.partition(marks["value"])[0].strip().lower(),
        object=evidence.answer,
    )
    span = len(triple) - len(evidence.answer), len(triple)
    return replace(evidence, context="", passage=Passage(triple, is_row=True), span=span)


def _faithful(worded: Worded, pack: Pack) -> Worded | None:
    """A label that fails the check gives way to its evidence, if that can stand alone."""
    rules, evidence = pack.rules("sentences"), worded.evidence
    said = worded.sentence
    said = re.sub(rules["examples"]["stated_fact"], "", said) if worded.fact else said
    # The writer is not shown the title, so it knows those words only from the question.
    asked = set(fold(evidence.question, pack).split())
    named = " ".join(word for word in fold(evidence.context, pack).split() if word in asked)
    if not fault_in(said, replace(evidence, context=named), pack):
        return worded
    quotation = "\n".join(evidence.passage.text[a:b] for a, b in evidence.quotation(pack))
    if len(quotation) > LONGEST_COPIED or re.search(rules["examples"]["leaning"], quotation):
        return None
    if fault_in(quotation, evidence, pack):
        return None
    opening = worded.sentence.removesuffix(said)
    first = quotation[0].lower() if opening else quotation[0]
    return replace(worded, sentence=opening + first + quotation[1:])


def _useless(
    evidence: Evidence, knowledge: Knowledge, chance: random.Random, pack: Pack
) -> list[Fact]:
    own = [f for f, score in ranked_facts(evidence, knowledge, pack).items() if score != BRIDGE]
    return chance.sample(own, min(len(own), chance.randint(1, USELESS_FACTS)))


def _row(name: str, worded: Worded, facts: Iterable[Fact], pack: Pack) -> Row:
    prompt = prompt_for(worded.evidence, facts, pack)
    return {"set": name, "style": Style.ANSWER, **vars(prompt), "target": worded.sentence}
