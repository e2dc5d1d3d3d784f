"""The trained generator: sentences whose every character is copied or is a joining word."""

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
from wenqu.sentences.progress import END, OTHER, Menu, Progress, vocabulary
from wenqu.sentences.source import Origin, Source

ENCODER, ENCODER_INPUTS = "sentence_encoder.onnx", ("states", "characters", "marks", "facts")
DECODER, DECODER_INPUTS = "sentence_decoder.onnx", ("encoded", "origins", "last", "cues", "state")

HIDDEN = 256

BEAMS = 6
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
    log_probability: float = 0.0
    # The log-probability of its least likely step.
    weakest: float = 0.0

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


@dataclass(frozen=True, eq=False)
class Hypothesis:
    progress: Progress
    log_probability: float
    # The row of the decoder's state that it goes on from.
    row: int = 0
    weakest: float = 0.0


class Generator:
    def __init__(self, pack: Pack, folder: Path | None = None) -> None:
        self._pack = pack
        self._encoder = open_session((folder or pack.folder) / ENCODER)
        self._decoder = open_session((folder or pack.folder) / DECODER)

    def write(self, evidence: Evidence, facts: Mapping[Fact, int]) -> Iterator[Sentence]:
        """Likeliest first; then those that cut nothing on the way to the answer."""
        source = Source.of(evidence, facts, self._pack)
        inputs = source.inputs(self._pack) | {"states": source.states(self._pack)}
        (encoded,) = self._encoder.run(None, {name: x[None] for name, x in inputs.items()})
        menu = Menu(source, self._pack)
        for uncut in (
            [range(0)] if evidence.passage.is_row else [range(0), source.run_up(self._pack)]
        ):
            found = sorted(self._search(encoded, menu, uncut), key=lambda h: -_worth(h))
            yield from (self._spell(hypothesis, source) for hypothesis in found)

    def _search(self, encoded: np.ndarray, menu: Menu, uncut: range) -> Iterator[Hypothesis]:
        alive, best = [Hypothesis(Progress.start(menu), 0.0)], -np.inf
        state = np.zeros((2, 1, HIDDEN), np.float32)
        for _ in range(LONGEST):
            step = {
                "encoded": encoded,
                "origins": menu.origins[None],
                "last": np.array([[h.progress.last() for h in alive]]),
                "cues": np.array([[h.progress.cues() for h in alive]], np.float32),
                "state": state[:, [h.row for h in alive]],
            }
            selected, within, state = self._decoder.run(None, step)
            chances = (within + selected[..., menu.origins])[0]
            chances[:, menu.size + OTHER] = chances[:, menu.origins < 0] = -np.inf
            for hypothesis, row in zip(alive if uncut else (), chances, strict=False):
                _hold_to(uncut, hypothesis.progress, row)
            grown = _grown(alive, chances)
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
            origin = Origin(menu.origins[choice])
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
        return Sentence(parts, used, hypothesis.log_probability, hypothesis.weakest)


def _hold_to(uncut: range, progress: Progress, chances: np.ndarray) -> None:
    """The slots must be entered at the first, after a pause, and followed to the last."""
    if progress.choices and progress.choices[-1] in uncut[:-1]:
        chances[:] = np.where(np.arange(len(chances)) == progress.choices[-1] + 1, 0, -np.inf)
    elif not progress.copied[uncut[0]]:
        may_enter = not progress.text[-1:].isalnum()
        chances[uncut[0]] = np.logaddexp.reduce(chances[uncut]) if may_enter else -np.inf
        chances[[*uncut[1:], progress.menu.size + END]] = -np.inf


def _grown(alive: list[Hypothesis], chances: np.ndarray) -> list[Hypothesis]:
    """Ways to the same text pool their chances, under the likeliest of them."""
    totals = chances + np.array([[h.log_probability] for h in alive])
    tried = np.argpartition(-totals, 2 * BEAMS, axis=None)[: 2 * BEAMS]
    ways: dict[str, list[tuple[float, int, int]]] = {}
    for row, choice in (divmod(int(n), totals.shape[1]) for n in tried):
        if totals[row, choice] > totals.max() - WIDEST_GAP:
            text = alive[row].progress.text + alive[row].progress.menu.keys[choice]
            ways.setdefault(text, []).append((totals[row, choice], row, choice))
    pooled = [(np.logaddexp.reduce([w[0] for w in own]), *max(own)[1:]) for own in ways.values()]
    return [
        _extended(alive[row], choice, float(total), row)
        for total, row, choice in sorted(pooled, reverse=True)[:BEAMS]
    ]


def _extended(old: Hypothesis, choice: int, total: float, row: int) -> Hypothesis:
    weakest = min(old.weakest, total - old.log_probability)
    return Hypothesis(old.progress.after(choice), total, row, weakest)


def _worth(hypothesis: Hypothesis) -> float:
    return hypothesis.log_probability / len(hypothesis.progress.choices) ** 0.5


@cache
def load_generator(pack: Pack) -> Generator:
    return Generator(pack)
