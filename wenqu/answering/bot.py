"""One question in, one reply out: from the bank, the graph or the documents."""

from dataclasses import dataclass, replace

from wenqu.answering.from_bank import SUGGESTIONS, answer_from_bank, related_entries
from wenqu.answering.from_documents import answer_from_documents
from wenqu.answering.library import Bank, Library
from wenqu.answering.reply import Outcome, Reply
from wenqu.answering.scope import scope_of
from wenqu.graph.store import Graph
from wenqu.packs import Pack


@dataclass(frozen=True)
class Bot:
    pack: Pack

    def answer(
        self, question: str, library: Library, bank: Bank | None = None, graph: Graph | None = None
    ) -> Reply:
        scope = scope_of(question, library.documents, self.pack)
        entries = related_entries(question, scope, bank, self.pack) if bank else {}
        if reply := answer_from_bank(question, entries, self.pack):
            return reply
        reply = answer_from_documents(question, scope, library, self.pack)
        if graph and (rival := self._from_graph(question, graph)):
            reply = max(reply, rival, key=_worth)
        if reply.outcome is Outcome.DECLINED:
            return replace(reply, suggestions=tuple(e.question for e in entries)[:SUGGESTIONS])
        return reply

    def _from_graph(self, question: str, graph: Graph) -> Reply | None:
        from wenqu.graph.answering import answer_from_graph

        return answer_from_graph(question, graph, self.pack)


def load_bot(language: str) -> Bot:
    return Bot(Pack(language))


def _worth(reply: Reply) -> tuple[bool, bool, float]:
    """An answer beats a question back, which beats declining."""
    return reply.answered, reply.outcome is Outcome.CLARIFY, reply.confidence
