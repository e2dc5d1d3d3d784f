"""Chooses the sentence to answer with: the first that passes the check, or none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wenqu.answering.quoting import joined
from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.runtime.cache import model_spec
from wenqu.sentences.check import Fault, fault_in
from wenqu.sentences.evidence import Evidence, ranked_facts
from wenqu.sentences.generator import Generator, Sentence, load_generator
from wenqu.sentences.llm import LargeModel
from wenqu.sentences.qualifiers import qualified
from wenqu.sentences.tracing import traced
from wenqu.sentences.writing import Wordsmith
from wenqu.text.normalise import fold


@dataclass(frozen=True)
class Wording:
    """Without a sentence, `why` the evidence is to be quoted; with one, who wrote it."""

    sentence: Sentence | None
    why: str = ""
    by: str = "quoted"


@dataclass(frozen=True)
class Clerk:
    pack: Pack
    large_model: LargeModel | None = None
    # Another than the pack's, such as an ablation's.
    generator: Generator | Wordsmith | None = None

    def word(self, evidence: Evidence, knowledge: Knowledge | None) -> Wording:
        list_ahead = self.pack.rules("sentences")["check"]["list_ahead"]
        is_listed = re.search(f"\n|{list_ahead}", fold(evidence.answer, self.pack))
        if evidence.kind == "list" or is_listed or evidence.is_bare_particular(self.pack):
            return Wording(None, "list")
        if not fold(evidence.answer, self.pack).strip():
            return Wording(None, "answer")
        faults: dict[str, Fault] = {}
        for by, sentence in self._offers(evidence, knowledge):
            if sentence.text in faults:
                continue
            if not (fault := fault_in(sentence.text, evidence, self.pack, sentence.facts)):
                return Wording(qualified(sentence, evidence, self.pack), by=by)
            faults[sentence.text] = fault
        return Wording(None, next((fault.value for fault in faults.values()), "unsure"))

    def _offers(
        self, evidence: Evidence, knowledge: Knowledge | None
    ) -> Iterator[tuple[str, Sentence]]:
        if self.large_model and (text := self._ask(self.large_model, evidence)):
            yield "llm", Sentence(traced(text, evidence, (), self.pack))
        if generator := self.generator or own_generator(self.pack):
            facts = ranked_facts(evidence, knowledge, self.pack) if knowledge else {}
            yield from (("generator", sentence) for sentence in generator.write(evidence, facts))

    def _ask(self, model: LargeModel, evidence: Evidence) -> str:
        prompts = self.pack.rules("sentences")["llm"]
        given = prompts["answer_input"].format(
            question=evidence.question,
            evidence=joined(evidence.passage.text, evidence.excerpt(self.pack), self.pack),
            answer=evidence.answer,
        )
        return model.complete(prompts["answer"], given)


def own_generator(pack: Pack) -> Generator | Wordsmith | None:
    """A pack with neither a generator nor a writer quotes."""
    if pack.rules("sentences")["worded_by"] == "generator":
        return load_generator(pack)
    return Wordsmith(pack, model_spec(pack, "writer")) if "writer" in pack.rules("models") else None
