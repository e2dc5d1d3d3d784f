"""One question in, one reply out: from the bank, the graph or the documents."""

from dataclasses import dataclass, replace

from wenqu.across.answer import LEAST, Interpreter, asker_of
from wenqu.answering.from_bank import SUGGESTIONS, answer_from_bank, related_entries
from wenqu.answering.from_documents import answer_from_documents
from wenqu.answering.library import Bank, Library
from wenqu.answering.reply import Outcome, Reply
from wenqu.answering.rewording import reworded
from wenqu.answering.scope import scope_of
from wenqu.answering.trace import Stopwatch
from wenqu.conversation.choosing import best_meaning
from wenqu.conversation.follow_up import follow_up
from wenqu.conversation.smalltalk import smalltalk
from wenqu.graph.store import Graph
from wenqu.knowledge import starter_knowledge
from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.search.index import SearchUnavailable
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.llm import LargeModel, configured_model


@dataclass(frozen=True)
class Stores:
    library: Library
    bank: Bank | None
    graph: Graph | None
    knowledge: Knowledge


@dataclass(frozen=True)
class Bot:
    pack: Pack
    large_model: LargeModel | None = None
    # The confidence below which it declines. With none, the pack decides.
    least: float | None = None

    def answer(
        self,
        question: str,
        library: Library,
        bank: Bank | None = None,
        graph: Graph | None = None,
        knowledge: Knowledge | None = None,
        previous: str = "",
    ) -> Reply:
        """`previous` is the conversation's last question, as it was understood."""
        stores = Stores(library, bank, graph, knowledge or starter_knowledge(self.pack))
        watch = Stopwatch()
        if asker := asker_of(question, self.pack):
            reply = self._across(question, previous, asker, stores, watch)
        else:
            reply = self._in_conversation(question, previous, stores, watch)
            reply = self._worded(question, reply, stores, watch)
        return replace(reply, trace=replace(reply.trace, steps=watch.steps))

    def _worded(self, question: str, reply: Reply, stores: Stores, watch: Stopwatch) -> Reply:
        if not reply.answered or reply.entry is not None:
            return reply
        clerk = Clerk(self.pack, self.large_model)
        with watch.step("wording"):
            return reworded(reply.understood or question, reply, clerk, stores.knowledge)

    def _across(
        self, question: str, previous: str, asker: Pack, stores: Stores, watch: Stopwatch
    ) -> Reply:
        """A domain may hold texts or triples in the asker's language, which answer as usual."""
        least = max(LEAST, self.least or 0)
        interpreter = Interpreter(self.pack, asker, stores.library, stores.bank, least)
        in_graph = stores.graph and self._from_graph(question, stores.graph, watch)
        with watch.step("across"):
            may_be_usual = in_graph or interpreter.has_own_text(question)
        if may_be_usual:
            reply = self._in_conversation(question, previous, stores, watch)
            if not interpreter.is_foreign(reply.answer):
                return self._worded(question, reply, stores, watch)
        if chat := smalltalk(question, asker):
            return _from("smalltalk", chat)
        with watch.step("across"):
            reply = interpreter.answer(question, previous)
        return _from("documents" if reply.entry is None else "bank", reply)

    def _in_conversation(
        self, question: str, previous: str, stores: Stores, watch: Stopwatch
    ) -> Reply:
        with watch.step("understanding"):
            follows = previous and not smalltalk(question, self.pack)
            whole = follow_up(question, previous, self.pack) if follows else None
        if not whole:
            return self._found(question, stores, watch)
        return best_meaning(question, whole, lambda q: self._found(q, stores, watch), self.pack)

    def _found(self, question: str, stores: Stores, watch: Stopwatch) -> Reply:
        with watch.step("bank"):
            scope = scope_of(question, stores.library.documents, self.pack)
            bank = stores.bank
            entries = related_entries(question, scope, bank, self.pack) if bank else {}
            if reply := answer_from_bank(question, entries, self.pack):
                return _from("bank", reply)
        if reply := smalltalk(question, self.pack):
            return _from("smalltalk", reply)
        rival = self._from_graph(question, stores.graph, watch) if stores.graph else None
        try:
            with watch.step("documents"):
                reply = answer_from_documents(
                    question,
                    scope,
                    stores.library,
                    self.pack,
                    knowledge=stores.knowledge,
                    least=self.least,
                )
        except SearchUnavailable:
            if rival and rival.answered:
                return _from("graph", rival)
            raise
        if rival and _worth(rival) > _worth(reply):
            reply = _from("graph", replace(rival, trace=reply.trace))
        else:
            reply = _from("documents", reply)
        if reply.outcome is Outcome.DECLINED:
            return replace(reply, suggestions=tuple(e.question for e in entries)[:SUGGESTIONS])
        return reply

    def _from_graph(self, question: str, graph: Graph, watch: Stopwatch) -> Reply | None:
        from wenqu.graph.answering import answer_from_graph

        with watch.step("graph"):
            reply = answer_from_graph(question, graph, self.pack)
        return None if reply and reply.answered and reply.confidence < (self.least or 0) else reply


def load_bot(language: str, least: float | None = None) -> Bot:
    return Bot(Pack(language), configured_model(), least)


def _from(origin: str, reply: Reply) -> Reply:
    return replace(reply, trace=replace(reply.trace, origin=origin))


def _worth(reply: Reply) -> tuple[bool, bool, float]:
    """An answer beats a question back, which beats declining."""
    return reply.answered, reply.outcome is Outcome.CLARIFY, reply.confidence
