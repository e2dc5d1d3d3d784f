"""Questions from subgraphs, by way of paraphrases of their parts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wenqu.graph.asking.draft import GraphDraft
from wenqu.graph.asking.form import Node, QueryError, Subgraph
from wenqu.graph.asking.literal import listed, statements
from wenqu.graph.asking.names import bare, rules, spoken
from wenqu.graph.asking.prompt import Paraphrase, form_slots, someone
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.writing import Candidate, as_good, candidates, paraphrase_all
from wenqu.graph.words import phrased
from wenqu.packs import Pack
from wenqu.questions.source import Style

DOUBTFUL = 0.2
# Past these, an answer would bury its point.
MOST_LISTED, MOST_STATED = 20, 6


def draft_subgraphs(subgraphs: Sequence[Subgraph], pack: Pack) -> list[GraphDraft]:
    answered = [subgraph for subgraph in subgraphs if subgraph.answers]
    drafts = []
    for subgraph, said, written in _written(answered, pack):
        if good := [candidate for candidate in written if candidate.sound]:
            drafts.append(_draft(subgraph, good, said, pack))
    return drafts


def draft_query(subgraph: Subgraph, pack: Pack) -> GraphDraft:
    """An editor asked for this one, so it gets the rule's wording if all fail the checks."""
    if not subgraph.answers:
        raise QueryError("Nothing in the graph matches the query.")
    ((_, said, written),) = _written([subgraph], pack)
    good = [candidate for candidate in written if candidate.sound]
    ruled = [replace(c, confidence=DOUBTFUL) for c in written if "pattern" in c.origins]
    return _draft(subgraph, good or ruled, said, pack)


def _written(
    subgraphs: Sequence[Subgraph], pack: Pack
) -> Iterator[tuple[Subgraph, list[Paraphrase], list[Candidate]]]:
    said = paraphrase_all(subgraphs, pack)
    return zip(subgraphs, said, candidates(subgraphs, said, Style.FROM_FORM, pack), strict=True)


def _names(subgraph: Subgraph, pack: Pack) -> dict[str, str]:
    hidden = [answer for answer in subgraph.answers if answer not in subgraph.form.among]
    return {
        slot: spoken(str(name), hidden, pack) or bare(str(name), pack)
        for name, slot in form_slots(subgraph.form, pack).items()
    }


def _draft(
    subgraph: Subgraph,
    written: list[Candidate],
    paraphrases: Sequence[Paraphrase],
    pack: Pack,
) -> GraphDraft:
    form, names = subgraph.form, _names(subgraph, pack)
    questions = [filled(candidate.text, names, pack) for candidate in written]
    similar = questions[1 : as_good([candidate.confidence for candidate in written])]
    if form.searches:
        similar.insert(0, questions[0])
        questions[0] = phrased(rules(pack)["answers"]["scope"], pack, question=questions[0])
    words: dict[Node, str] = {name: bare(name, pack) for name in form.names}
    words.update((unknown, someone(unknown, form, pack)) for unknown in form.unknowns)
    return GraphDraft(
        question=questions[0],
        similar=tuple(similar),
        answer=_answer(subgraph, pack),
        short_answer=subgraph.total or listed(subgraph.answers, pack),
        triples=subgraph.triples,
        confidence=written[0].confidence,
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
    pattern = words["scoped" if form.searches else "reasoned"]
    return str(pattern.format(o=subgraph.total or names, reason=reason)).strip()
