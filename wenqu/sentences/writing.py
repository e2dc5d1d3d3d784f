"""Sentences from the pack's writer, where the pack has no generator of its own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wenqu.knowledge.bridging import SAME
from wenqu.knowledge.facts import Fact
from wenqu.knowledge.mentions import is_mentioned, mentions
from wenqu.packs import Pack
from wenqu.questions.instructions import Instructions
from wenqu.questions.source import Style
from wenqu.questions.t5_writer import T5Writer
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.t5 import load_t5
from wenqu.sentences.by_words.facts import after_stating
from wenqu.sentences.copying import likeliest
from wenqu.sentences.evidence import BRIDGE, Evidence
from wenqu.sentences.generator import Sentence
from wenqu.sentences.prompting import prompt_for
from wenqu.sentences.tracing import traced
from wenqu.text.normalise import fold

BEAMS = 3
OFFERED_FACTS = 2


@dataclass(frozen=True)
class Wordsmith:
    pack: Pack
    spec: ModelSpec

    def write(self, evidence: Evidence, facts: Mapping[Fact, int]) -> Iterator[Sentence]:
        """Likeliest first."""
        pack = self.pack
        offered = [f for f in facts if facts[f] == BRIDGE and self._is_worth_saying(f, evidence)]
        offered = offered[:OFFERED_FACTS]
        for written in self.texts(evidence, offered):
            # After a figure from a table, it often ends without its full stop.
            text = written + "." * (evidence.passage.is_row and written.endswith(evidence.answer))
            stated = [f for f in offered if after_stating(f, fold(text, pack), pack) is not None]
            yield Sentence(traced(text, evidence, stated[:1], pack), tuple(stated[:1]))

    def texts(self, evidence: Evidence, facts: list[Fact]) -> Iterator[str]:
        """The slow, wide search runs only if the quick one's sentence was refused."""
        prompt, model = prompt_for(evidence, facts, self.pack), load_t5(self.spec)
        instructions = Instructions(model.tokenizer, self.pack)
        given = instructions.of(prompt, Style.ANSWER)
        search = likeliest(given.tokens, instructions.barred(given.tokens))
        yield instructions.text(model.run([given.tokens], [search])[0], given)
        written = T5Writer(self.spec, self.pack).write_all([prompt], {Style.ANSWER: BEAMS})
        yield from (own.text for own in written[0][Style.ANSWER])

    def _is_worth_saying(self, fact: Fact, evidence: Evidence) -> bool:
        """Nobody needs telling that to buy is to purchase, so a synonym must be of a thing."""
        rules, question = self.pack.rules("sentences"), fold(evidence.question, self.pack)
        if is_mentioned(fold(evidence.passage.text, self.pack), fact.start, self.pack):
            return False
        before = (question[:start] for start, _ in mentions(question, fact.start, self.pack))
        is_thing = any(re.search(rules["before_thing"], own) for own in before)
        return fact.relation in rules["relations"] and (fact.relation != SAME or is_thing)
