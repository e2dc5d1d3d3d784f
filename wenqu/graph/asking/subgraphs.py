"""Questions from subgraphs, by way of paraphrases of their parts."""

from collections.abc import Sequence

from wenqu.graph.asking.checks import answer_kind
from wenqu.graph.asking.draft import GraphDraft
from wenqu.graph.asking.form import Node, QueryError, Subgraph
from wenqu.graph.asking.literal import listed, literal_question, statements
from wenqu.graph.asking.names import bare, rules, spoken
from wenqu.graph.asking.prompt import Paraphrase, form_slots, someone
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.writing import candidates, paraphrase_all
from wenqu.packs import Pack
from wenqu.questions.source import Style

LITERAL_CONFIDENCE = 0.2
SIMILAR = 1
# Past these, an answer would bury its point.
MOST_LISTED, MOST_STATED = 20, 6


def draft_subgraphs(subgraphs: Sequence[Subgraph], pack: Pack) -> list[GraphDraft]:
    answered = [subgraph for subgraph in subgraphs if subgraph.answers]
    said = paraphrase_all(answered, pack)
    written = candidates(answered, said, Style.FROM_FORM, pack)
    drafts = []
    for subgraph, paraphrases, own in zip(answered, said, written, strict=True):
        if good := [candidate for candidate in own if not candidate.faults]:
            names = _names(subgraph, pack)
            questions = [filled(candidate.text, names, pack) for candidate in good]
            drafts.append(_draft(subgraph, questions, good[0].confidence, paraphrases, pack))
    return drafts


def draft_query(subgraph: Subgraph, pack: Pack) -> GraphDraft:
    if not subgraph.answers:
        raise QueryError("Nothing in the graph matches the query.")
    if drafts := draft_subgraphs([subgraph], pack):
        return drafts[0]
    kind = answer_kind(subgraph.form, subgraph.answers, pack)
    question = literal_question(subgraph.form, kind, pack)
    return _draft(subgraph, [question], LITERAL_CONFIDENCE, (), pack)


def _names(subgraph: Subgraph, pack: Pack) -> dict[str, str]:
    hidden = [answer for answer in subgraph.answers if answer not in subgraph.form.among]
    return {
        slot: spoken(str(name), hidden, pack) or bare(str(name), pack)
        for name, slot in form_slots(subgraph.form, pack).items()
    }


def _draft(
    subgraph: Subgraph,
    questions: list[str],
    confidence: float,
    paraphrases: Sequence[Paraphrase],
    pack: Pack,
) -> GraphDraft:
    form = subgraph.form
    words: dict[Node, str] = {name: bare(name, pack) for name in form.names}
    words.update((unknown, someone(unknown, form, pack)) for unknown in form.unknowns)
    return GraphDraft(
        question=questions[0],
        similar=tuple(questions[1 : 1 + SIMILAR]),
        answer=_answer(subgraph, pack),
        short_answer=subgraph.total or listed(subgraph.answers, pack),
        triples=subgraph.triples,
        confidence=confidence,
        shape=subgraph.shape,
        key=form.key,
        paraphrases=tuple(paraphrase.filled(words, pack) for paraphrase in paraphrases),
    )


def _answer(subgraph: Subgraph, pack: Pack) -> str:
    words, form, triples = rules(pack)["answers"], subgraph.form, subgraph.triples
    names = listed(subgraph.answers, pack)
    if form.aggregate == "count":
        pattern = words["count" if len(subgraph.answers) <= MOST_LISTED else "large_count"]
        return str(pattern.format(n=subgraph.total, o=names))
    if form.extreme:
        measures = {edge.relation for edge in form.all_edges if edge.object == form.extreme.by}
        triples = tuple(triple for triple in triples if triple.relation in measures)[:2]
    reason = statements(triples, pack) if 0 < len(triples) <= MOST_STATED else ""
    return str(words["reasoned"].format(o=subgraph.total or names, reason=reason))
