"""Triples read off question-answer pairs and sentences, for an editor to accept or refuse."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from wenqu.graph.asking.names import rules
from wenqu.graph.asking.slotting import plain
from wenqu.graph.asking.tagging import tags
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.text.phrases import scaled
from wenqu.text.sentences import sentence_spans

KNOWN_SUBJECT, NEW_SUBJECT = 0.9, 0.6
LONGEST_QUESTION, LONGEST_SENTENCE, LONGEST_SUBJECT, LONGEST_OBJECT = 80, 400, 24, 30


@dataclass(frozen=True)
class Proposal:
    """`evidence` is the question, or the sentence as the passage has it."""

    triple: Triple
    evidence: str
    confidence: float


def from_pair(
    question: str, answer: str, pack: Pack, subjects: Collection[str] = ()
) -> list[Proposal]:
    if len(question) > scaled(LONGEST_QUESTION, pack) or len(answer) > LONGEST_SENTENCE:
        return []
    asked = plain(question, pack).removesuffix(rules(pack)["wording"]["mark"])
    for pattern, naming in _patterns("questions", pack):
        if (found := pattern.fullmatch(asked)) and (
            found["s"] in subjects or _is_subject(found["s"], pack)
        ):
            subject, relation = found["s"], found.expand(naming)
            value = _value(answer, found, relation, pack)
            return list(_proposals(subject, relation, value, question, subjects, pack))
    return []


def from_passage(text: str, pack: Pack, subjects: Collection[str] = ()) -> list[Proposal]:
    sentences = [text[a:b] for a, b in sentence_spans(text, pack) if b - a <= LONGEST_SENTENCE]
    found = [p for sentence in sentences for p in _from_sentence(sentence, subjects, pack)]
    return list({proposal.triple: proposal for proposal in found}.values())


def _from_sentence(sentence: str, subjects: Collection[str], pack: Pack) -> Iterator[Proposal]:
    """A clause with no subject of its own is about that of the sentence's first clause."""
    words, topic = rules(pack)["extraction"], ""
    if re.search(words["not_a_fact"], sentence):
        return
    clauses = re.split(words["clause_end"], re.sub(rules(pack)["wording"]["aside"], "", sentence))
    for number, clause in enumerate(map(str.strip, clauses)):
        matches = [(p.fullmatch(clause), naming) for p, naming in _patterns("clauses", pack)]
        found, naming = next((match for match in matches if match[0]), (None, ""))
        own = found["s"].strip() if found else re.split(words["copula"], clause)[0]
        if own and (own in subjects or _is_name(own, pack)) and (found or not number):
            topic = own
        elif found and own:
            topic = ""
        if found and topic:
            yield from _proposals(topic, found.expand(naming), found["o"], sentence, subjects, pack)


def _value(answer: str, question: re.Match[str], relation: str, pack: Pack) -> str:
    """A full sentence is cut down to what it puts in place of the question word."""
    words, answer = (
        rules(pack)["extraction"],
        answer.strip().rstrip(rules(pack)["literal"]["stops"] + rules(pack)["literal"]["stop"]),
    )
    for pattern, naming in _patterns("clauses", pack):
        found = pattern.fullmatch(answer)
        if found and found["s"] in ("", question["s"]) and found.expand(naming) == relation:
            return found["o"]
    before, after = question.string[: question.start("q")], question.string[question.end("q") :]
    if question["s"] in answer and not answer.startswith(before or question["s"]):
        return answer.removesuffix(after) if not before else ""
    answer = re.sub(f"^.*{re.escape(relation)}(?:{words['copula']})", "", answer)
    return re.sub(words["lead_in"], "", answer.removeprefix(before).removesuffix(after))


def _proposals(
    subject: str, relation: str, value: str, evidence: str, subjects: Collection[str], pack: Pack
) -> Iterator[Proposal]:
    words = rules(pack)["extraction"]
    for item in re.split(words["between_items"], value):
        if 0 < len(item) <= scaled(LONGEST_OBJECT, pack) and not re.search(
            words["not_a_value"], value
        ):
            confidence = KNOWN_SUBJECT if subject in subjects else NEW_SUBJECT
            yield Proposal(Triple(subject, relation, item), evidence, confidence)


def _is_subject(text: str, pack: Pack) -> bool:
    words = rules(pack)["extraction"]
    is_clause = set(tags(text, pack)) & set(words["clause_tags"])
    refused = is_clause or re.search(words["not_a_subject"], text)
    return 1 < len(text) <= scaled(LONGEST_SUBJECT, pack) and bool(
        not refused or re.fullmatch(words["title"], text)
    )


def _is_name(text: str, pack: Pack) -> bool:
    if pattern := rules(pack)["extraction"].get("name"):
        return bool(re.fullmatch(pattern, text)) and _is_subject(text, pack)
    named = any(tag in rules(pack)["checks"]["name_tags"] for tag in tags(text, pack))
    return named and _is_subject(text, pack)


@cache
def _patterns(group: str, pack: Pack) -> list[tuple[re.Pattern[str], str]]:
    """Each with the relation that it shows, which may refer to its groups."""
    words = rules(pack)["extraction"]
    return [
        (re.compile(re.sub(r"%(\w+)%", lambda part: words["parts"][part[1]], pattern)), relation)
        for pattern, relation in words[group]
    ]
