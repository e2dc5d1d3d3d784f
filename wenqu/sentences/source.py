"""The generator's input, built the same way for training and for serving.

It is a row of slots: the facts, then the question's characters, then the excerpt's.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.reading.windows import KINDS, Task, windows
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import Model, load_model
from wenqu.sentences.evidence import BRIDGE, FACTS, Evidence
from wenqu.text.normalise import fold
from wenqu.text.phrases import spans_of
from wenqu.text.terms import segments

CHARACTERS = 4096
MARKS = 14 + len(KINDS)
LONGEST_QUESTION = 80


class Origin(IntEnum):
    """What the selector chooses among."""

    QUESTION = 0
    PASSAGE = 1
    KNOWLEDGE = 2
    VOCABULARY = 3


EMPTY = -1
SIDES = Origin.QUESTION, Origin.PASSAGE


@dataclass(frozen=True)
class Source:
    """For each slot: its folded character, its origin, and its place in the question or passage."""

    evidence: Evidence
    facts: Mapping[Fact, int]
    keys: Sequence[str]
    origins: np.ndarray
    places: np.ndarray
    pack: Pack

    @classmethod
    def of(cls, evidence: Evidence, facts: Mapping[Fact, int], pack: Pack) -> "Source":
        question, text = evidence.question, evidence.passage.text
        asked = range(len(question))[-LONGEST_QUESTION:]
        shown = (place for span in evidence.excerpt(pack) for place in range(*span))
        slots = [("", Origin.KNOWLEDGE if n < len(facts) else EMPTY, 0) for n in range(FACTS)]
        letters = [(fold(question[place], pack), Origin.QUESTION, place) for place in asked]
        letters += [(fold(text[place], pack), Origin.PASSAGE, place) for place in shown]
        keys, origins, places = zip(*slots, *(s for s in letters if s[0].strip()), strict=True)
        return cls(evidence, facts, keys, np.array(origins), np.array(places), pack)

    @cached_property
    def answer(self) -> np.ndarray:
        return self.within([self.evidence.span])

    def within(self, spans: Sequence[tuple[int, int]]) -> np.ndarray:
        inside = np.any([(self.places >= a) & (self.places < b) for a, b in spans], axis=0)
        return np.asarray(inside & (self.origins == Origin.PASSAGE))

    def run_up(self) -> range:
        """The slots from the start of the answer's statement to the answer's end."""
        answer, stop = np.flatnonzero(self.answer), self.pack.rules("sentences")["stop"]
        start, text = int(answer[0]), self.evidence.passage.text
        while self.origins[start - 1] == Origin.PASSAGE and not re.match(
            stop, self.keys[start - 1]
        ):
            if "\n" in text[self.places[start - 1] : self.places[start]]:
                break
            start -= 1
        item = re.match(self.pack.rules("answering")["wording"]["item"], text[self.places[start] :])
        start += len("".join(item[0].split())) if item else 0
        return range(min(start, answer[0]), answer[-1] + 1)

    def find(self, word: str, origin: Origin) -> range:
        """The slots of the word, where it stands nearest to the answer; empty if nowhere."""
        starts = [start for start, _ in spans_of(self._lines[origin], word, self.pack)]
        answer = int(self.answer.argmax())
        start = min(starts, key=lambda start: abs(start - answer), default=None)
        return range(0) if start is None else range(start, start + len(word))

    @cached_property
    def _lines(self) -> dict[Origin, str]:
        """A character for each slot, with those of the other origins blanked."""
        slots = list(zip(self.keys, self.origins.tolist(), strict=True))
        return {
            origin: "".join(key[0] if own == origin else "\0" for key, own in slots)
            for origin in SIDES
        }

    def inputs(self) -> dict[str, np.ndarray]:
        """All that the network reads but the backbone's states."""
        relations = list(self.pack.rules("sentences")["relations"])
        facts = np.zeros((FACTS, 4), np.int64)
        for row, (fact, score) in zip(facts, self.facts.items(), strict=False):
            start = self.find(fact.start, Origin.QUESTION) or self.find(fact.start, Origin.PASSAGE)
            end = self.find(fact.end, Origin.PASSAGE)
            relation = relations.index(fact.relation) + 1 if fact.relation in relations else 0
            rank = score + (score == BRIDGE and not self.find(fact.start, Origin.PASSAGE))
            row[:] = max(start, default=0), max(end, default=0), relation, rank
        characters = np.array([character_id(key) for key in self.keys])
        return {"characters": characters, "marks": self._marks(), "facts": facts}

    def states(self) -> np.ndarray:
        """For each slot, the reader's vector of the token that holds it."""
        model = load_model(model_spec(self.pack, "scorer"))
        question, text, seen = (
            self.evidence.question,
            self.evidence.passage.text,
            self.evidence.seen,
        )
        asked, shown = (self.places[self.origins == own.value].tolist() for own in SIDES)
        # The reader saw all of a row's cells, and the generator learnt from the few that matter.
        is_usable = not self.evidence.passage.is_row
        if not (seen and is_usable and (tokens := seen.of_text(text, shown, self.pack))):
            return self._read_again(model)
        tokens = [
            *[0] * FACTS,
            *seen.of_question(question, asked, model.tokenizer, self.pack),
            *tokens,
        ]
        return seen.states[tokens]

    def _read_again(self, model: Model) -> np.ndarray:
        """Where the reader has not seen all of the excerpt, such as a list's distant lead-in."""
        evidence = self.evidence
        sides = {Origin.QUESTION: evidence.question, Origin.PASSAGE: evidence.passage.text}
        spelled = {
            origin: [
                " " * text[: self.places[slot]][-1:].isspace() + self.keys[slot]
                for slot in np.flatnonzero(self.origins == origin).tolist()
            ]
            for origin, text in sides.items()
        }
        question, text = ("".join(own) for own in spelled.values())
        window = windows(model.tokenizer, Task.READ, question, "", text)[0]
        asked = model.tokenizer.encode(question, add_special_tokens=False).offsets
        tokens = [0] * FACTS
        for own, offsets, first in zip(
            spelled.values(), (asked, window.offsets), (1, window.text.start), strict=True
        ):
            ends = list(accumulate(map(len, own)))
            tokens += list(first - 1 + np.searchsorted([start for start, _ in offsets], ends))
        return model.states(window.tokens, window.types)[tokens]

    def _marks(self) -> np.ndarray:
        evidence, rules = self.evidence, self.pack.rules("sentences")
        line, answer = "".join(key[:1] or "\0" for key in self.keys), self.answer
        asked, shown = self.origins == Origin.QUESTION, self.origins == Origin.PASSAGE
        slots, first = np.arange(len(line)), answer.argmax()

        def beside_answer(pause: str) -> np.ndarray:
            piece = np.cumsum([False, *(bool(re.match(pause, key)) for key in line[:-1])])
            return np.asarray(np.isin(piece, piece[answer]) & shown)

        bridges = [fact for fact, score in self.facts.items() if score == BRIDGE]
        starts = [slot for fact in bridges for slot in self.find(fact.start, Origin.QUESTION)]
        ends = [slot for fact in bridges for slot in self.find(fact.end, Origin.PASSAGE)]
        columns = [
            asked,
            shown,
            answer,
            shown & (slots < first),
            self.within(evidence.quotation(self.pack)),
            beside_answer(rules["pause"]),
            beside_answer(rules["stop"]),
            _shared(line, asked, shown) | _shared(line, shown, asked),
            np.isin(slots, list(accumulate(map(len, segments(line, self.pack))))),
            np.diff(self.places, prepend=0) != 1,
            np.isin(slots, starts),
            np.isin(slots, ends),
            np.full(len(line), bool(bridges)),
            np.full(len(line), evidence.passage.is_row),
            *(np.full(len(line), evidence.kind == kind) for kind in KINDS),
        ]
        return np.stack(columns, axis=1).astype(np.float32)


def character_id(key: str) -> int:
    return ord(key[0]) % CHARACTERS if key else 0


def _shared(line: str, side: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The characters of one side that are in a pair which the other side has too."""
    pairs = list(pairwise(line))
    theirs = {pair for pair, own in zip(pairs, other, strict=False) if own}
    begins = np.array([*(pair in theirs for pair in pairs), False])
    return np.asarray((begins | np.roll(begins, 1)) & side)
