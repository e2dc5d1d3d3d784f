"""Questions from one triple, or from a subject's several objects of one relation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from wenqu.graph.asking.checks import fits
from wenqu.graph.asking.draft import GraphDraft
from wenqu.graph.asking.form import Subgraph, one_hop
from wenqu.graph.asking.kinds import kind_of
from wenqu.graph.asking.literal import listed, statements
from wenqu.graph.asking.names import askable, gives_away, rules, spoken
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.templates import SUBJECT, Known
from wenqu.graph.asking.writing import Candidate, as_good, candidates
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.questions.source import Style

PINNED, LEARNED = 1.0, 0.9


@dataclass(frozen=True)
class Template:
    text: str
    origin: Literal["pinned", "learned", "model", "shipped", "pattern"]
    confidence: float


def templates_for(triples: Sequence[Triple], known: Known, pack: Pack) -> list[Template]:
    """`triples` share a subject and a relation, and serve as the example."""
    return _own(triples, known, pack) + written_templates([triples], pack)[0]


def written_templates(groups: Sequence[Sequence[Triple]], pack: Pack) -> list[list[Template]]:
    """For each group, the templates that pass the checks, the most agreed on first."""
    subgraphs = [
        Subgraph(one_hop(own[0].subject, own[0].relation), tuple(t.object for t in own))
        for own in groups
    ]
    found = candidates(subgraphs, [()] * len(groups), Style.TEMPLATE, pack)
    return [_usable(written, pack) for written in found]


def draft_triples(triples: Iterable[Triple], known: Known, pack: Pack) -> list[GraphDraft]:
    by_question = defaultdict(list)
    for triple in triples:
        if askable(triple, pack):
            by_question[triple.subject, triple.relation].append(triple)
    groups = [own for own in by_question.values() if _subject(own, pack)]
    templates = [_own(own, known, pack) for own in groups]
    missing = [own for own, found in zip(groups, templates, strict=True) if not found]
    written = iter(written_templates(missing, pack))
    drafts = (
        _draft(own, found or next(written), pack)
        for own, found in zip(groups, templates, strict=True)
    )
    return [draft for draft in drafts if draft]


def _kind(triples: Sequence[Triple], pack: Pack) -> str:
    return kind_of(triples[0].relation, [triple.object for triple in triples], pack)


def _subject(triples: Sequence[Triple], pack: Pack) -> str:
    return spoken(triples[0].subject, [triple.object for triple in triples], pack)


def _own(triples: Sequence[Triple], known: Known, pack: Pack) -> list[Template]:
    relation, found = triples[0].relation, []
    if pinned := known.pinned.get(relation):
        found.append(Template(pinned, "pinned", PINNED))
    learned = known.learned.get(relation)
    if learned and learned != pinned and fits(learned, _kind(triples, pack), pack):
        found.append(Template(learned, "learned", LEARNED))
    return found


def _usable(written: list[Candidate], pack: Pack) -> list[Template]:
    slot = rules(pack)["prompt"]["slots"][0]
    return [
        Template(c.text.replace(slot, SUBJECT), c.origins[0], c.confidence)
        for c in written
        if c.sound or "pattern" in c.origins
    ]


def _draft(triples: Sequence[Triple], templates: list[Template], pack: Pack) -> GraphDraft | None:
    objects, subject = list(dict.fromkeys(t.object for t in triples)), _subject(triples, pack)
    questions = {filled(t.text, {SUBJECT: subject}, pack): t.confidence for t in templates}
    safe = [question for question in questions if not gives_away(question, objects, pack)]
    if not safe:
        return None
    return GraphDraft(
        question=safe[0],
        similar=tuple(safe[1 : as_good([questions[question] for question in safe])]),
        answer=statements(triples, pack),
        short_answer=listed(objects, pack),
        triples=tuple(triples),
        confidence=questions[safe[0]],
        shape="single",
        key=one_hop(triples[0].subject, triples[0].relation).key,
    )
