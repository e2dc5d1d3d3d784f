"""The trained generator: sentences whose every character is copied or is a joining word."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from wenqu.answering.reply import Part, PartSource
from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.runtime.model import open_session
from wenqu.sentences.evidence import Evidence
from wenqu.sentences.progress import COPIED, END, OTHER, Menu, Progress, vocabulary
from wenqu.sentences.source import Origin, Source

ENCODER, ENCODER_INPUTS = "sentence_encoder.onnx", ("states", "characters", "marks", "facts")
DECODER, DECODER_INPUTS = "sentence_decoder.onnx", ("encoded", "origins", "last", "cues", "state")

HIDDEN = 256

BEAMS = 6
# Below these log-probabilities, of a sentence and of one step, the generator is guessing, and
# often joins phrases wrongly. A row leaves it more choice of words and less room to go wrong.
LEAST_IN_PROSE, LEAST_IN_ROW = (-3.5, -2.5), (-6.0, -4.0)
LONGEST = 130
# A hypothesis this far behind the best, in log-probability, is not worth its row.
WIDEST_GAP = 5.0
NAMES: dict[Origin, PartSource] = {
    Origin.QUESTION: "question",
    Origin.PASSAGE: "passage",
    Origin.KNOWLEDGE: "knowledge",
    Origin.VOCABULARY: "vocabulary",
}


@dataclass(frozen=True)
class Sentence:
    parts: tuple[Part, ...]
    facts: tuple[Fact, ...] = ()

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


@dataclass(frozen=True, eq=False)
class Hypothesis:
    progress: Progress
    log_probability: float
    # The row of the decoder's state that it goes on from.
    row: int = 0


@dataclass(frozen=True)
class Search:
    least: tuple[float, float]
    # Slots that must all be copied, in order.
    uncut: range = range(0)


class Generator:
    def __init__(self, pack: Pack, folder: Path | None = None) -> None:
        self._pack = pack
        self._encoder = open_session((folder or pack.folder) / ENCODER)
        self._decoder = open_session((folder or pack.folder) / DECODER)

    def write(self, evidence: Evidence, facts: Mapping[Fact, int]) -> Iterator[Sentence]:
        """Likeliest first; then those that cut nothing on the way to the answer."""
        source, is_row = Source.of(evidence, facts, self._pack), evidence.passage.is_row
        inputs = source.inputs() | {"states": source.states()}
        (encoded,) = self._encoder.run(None, {name: x[None] for name, x in inputs.items()})
        menu, least = Menu(source, self._pack), LEAST_IN_ROW if is_row else LEAST_IN_PROSE
        for search in [Search(least), *([] if is_row else [Search(least, source.run_up())])]:
            found = sorted(self._search(encoded, menu, search), key=lambda h: -_worth(h))
            yield from (self._spell(hypothesis, source) for hypothesis in found)

    def _search(self, encoded: np.ndarray, menu: Menu, search: Search) -> Iterator[Hypothesis]:
        alive, best = [Hypothesis(Progress.start(menu), 0.0)], -math.inf
        state = np.zeros((2, 1, HIDDEN), np.float32)
        barred = np.where(menu.origins < 0, -np.inf, 0).astype(np.float32)
        barred[menu.size + OTHER] = -np.inf
        for _ in range(LONGEST):
            step = {
                "encoded": encoded,
                "origins": menu.origins[None],
                "last": np.array([[h.progress.last() for h in alive]]),
                "cues": np.array([[h.progress.cues for h in alive]]),
                "state": state.take([h.row for h in alive], axis=1),
            }
            selected, within, state = self._decoder.run(None, step)
            chances = within[0] + selected[0].take(menu.origins, axis=1) + barred
            for hypothesis, row in zip(alive if search.uncut else (), chances, strict=False):
                _hold_to(search.uncut, hypothesis.progress, row)
            grown = _grown(alive, chances, search)
            ended = [h for h in grown if h.progress.choices[-1] == menu.size + END]
            yield from ended
            best = max([best, *(h.log_probability for h in ended)])
            alive = [h for h in grown if h not in ended and h.log_probability > best - WIDEST_GAP]
            if not alive:
                return

    def _spell(self, hypothesis: Hypothesis, source: Source) -> Sentence:
        """What was copied has the characters, and the spaces, that its source has."""
        menu, choices = hypothesis.progress.menu, hypothesis.progress.choices[:-1]
        texts = source.evidence.question, source.evidence.passage.text
        facts, words, pieces = list(source.facts), vocabulary(self._pack), []
        for before, choice in zip((0, *choices), choices, strict=False):
            origin = Origin(menu.origin_of[choice])
            if origin is Origin.VOCABULARY:
                text = words[choice - menu.size]
            elif origin is Origin.KNOWLEDGE:
                text = facts[choice].end
            else:
                own, place = texts[origin], source.places[choice]
                spaced = choice == before + 1 and place > 0 and own[place - 1] == " "
                text = " " * bool(spaced and menu.keys[before].isascii()) + own[place]
            pieces.append((NAMES[origin], text))
        parts = tuple(
            Part("".join(text for _, text in own), name)
            for name, own in groupby(pieces, key=lambda piece: piece[0])
        )
        used = tuple(facts[choice] for choice in choices if choice < len(facts))
        return Sentence(parts, used)


def _hold_to(uncut: range, progress: Progress, chances: np.ndarray) -> None:
    """The slots must be entered at the first, after a pause, and followed to the last."""
    if progress.choices and progress.choices[-1] in uncut[:-1]:
        chances[:] = np.where(np.arange(len(chances)) == progress.choices[-1] + 1, 0, -np.inf)
    elif not progress.cues[uncut[0], COPIED]:
        may_enter = not progress.text[-1:].isalnum()
        chances[uncut[0]] = np.logaddexp.reduce(chances[uncut]) if may_enter else -np.inf
        chances[[*uncut[1:], progress.menu.size + END]] = -np.inf


def _grown(alive: list[Hypothesis], chances: np.ndarray, search: Search) -> list[Hypothesis]:
    """Ways to the same text pool their chances, under the likeliest of them."""
    totals = (chances + np.array([[h.log_probability] for h in alive])).ravel()
    near = np.flatnonzero(totals > totals.max() - WIDEST_GAP)
    tried = sorted(zip(totals[near].tolist(), near.tolist(), strict=True), reverse=True)
    ways: dict[str, tuple[float, int, int]] = {}
    for total, place in tried[: 2 * BEAMS]:
        row, choice = divmod(place, chances.shape[1])
        text = alive[row].progress.text + alive[row].progress.menu.keys[choice]
        pooled, row, choice = ways.get(text, (0.0, row, choice))
        ways[text] = pooled + math.exp(total), row, choice
    whole, step = search.least
    return [
        Hypothesis(alive[row].progress.after(choice), total, row)
        for pooled, row, choice in sorted(ways.values(), reverse=True)[:BEAMS]
        if pooled and (total := math.log(pooled)) > max(whole, alive[row].log_probability + step)
    ]


def _worth(hypothesis: Hypothesis) -> float:
    return hypothesis.log_probability / len(hypothesis.progress.choices) ** 0.5


@cache
def load_generator(pack: Pack) -> Generator:
    return Generator(pack)
