"""From a question to the graph's reply."""

import re

from wenqu.answering.reply import Reply
from wenqu.graph.answering.confidence import Verdict, verdicts_on
from wenqu.graph.answering.entities import Entity, entities_of
from wenqu.graph.answering.linking import Mention, find_mentions
from wenqu.graph.answering.namesakes import ask_which, meant
from wenqu.graph.answering.path import masked
from wenqu.graph.answering.readings import Search
from wenqu.graph.answering.typed import Typed
from wenqu.graph.answering.wording import Wording
from wenqu.graph.names import spelling
from wenqu.graph.store import Graph
from wenqu.packs import Pack
from wenqu.text.phrases import scaled

# A longer question tells a story, which no path of two hops covers.
LONGEST_QUESTION = 100

Named = dict[Mention, list[Entity]]


def answer_from_graph(question: str, graph: Graph, pack: Pack) -> Reply | None:
    """An answer, a request to choose among namesakes, or None if the graph has neither."""
    typed = Typed(question, pack)
    named = link(typed, graph)
    if overview := _overview(typed, named):
        return overview
    verdicts = judge(typed, named, graph)
    if (
        not verdicts
        or verdicts[0].confidence < pack.rules("graph_answering")["confidence"]["least"]
    ):
        return None
    return word(verdicts[0], typed)


def link(typed: Typed, graph: Graph) -> Named:
    longest = scaled(LONGEST_QUESTION, typed.pack)
    mentions = find_mentions(typed, graph) if len(typed.letters) <= longest else []
    return {m: meant(entities_of(m.names, graph, typed.pack), m, typed) for m in mentions}


def judge(typed: Typed, named: Named, graph: Graph) -> list[Verdict]:
    return verdicts_on(Search(typed, named, graph).readings(), typed.pack)


def word(verdict: Verdict, typed: Typed) -> Reply:
    reading = verdict.reading
    if len({frozenset(walk.found) for walk in reading.walks}) > 1:
        for place, mention in enumerate(reading.mentions):
            labels = list(dict.fromkeys(walk.starts[place].label for walk in reading.walks))
            if len(labels) > 1:
                return ask_which(labels, mention, typed, verdict.confidence)
    return Wording(typed.pack).answer(reading.question, reading.walks[0], verdict.confidence)


def _overview(typed: Typed, named: Named) -> Reply | None:
    rules = typed.pack.rules("graph_answering")
    for mention, entities in named.items():
        question = spelling(masked(typed.folded, [mention.span], typed.pack), typed.pack)
        if entities[0].facts and re.search(rules["questions"]["overview"], question):
            confidence = rules["confidence"]["overview"]
            if len(entities) > 1:
                return ask_which([entity.label for entity in entities], mention, typed, confidence)
            return Wording(typed.pack).overview(entities[0], confidence)
    return None
