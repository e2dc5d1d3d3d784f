"""The writer for packs whose backbone is a T5."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from wenqu.packs import Pack
from wenqu.questions.beam_search import GENERATED, WIDEST_GAP, Choices, Hypothesis, Option, search
from wenqu.questions.instructions import MAX_WRITTEN_TOKENS, Instructions
from wenqu.questions.source import Prompt, Style
from wenqu.questions.written import AnyWriter, Written
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.decoding import Outputs, Step
from wenqu.runtime.t5 import load_t5, tree


class T5Writer(AnyWriter):
    def __init__(self, spec: ModelSpec, pack: Pack) -> None:
        self._model = load_t5(spec)
        self._instructions = Instructions(self._model.tokenizer, pack)

    def write_all(
        self, prompts: Sequence[Prompt], beams: Mapping[Style, int]
    ) -> list[dict[Style, list[Written]]]:
        instructions = self._instructions
        alike: dict[str, dict[Style, int]] = {}
        for style, width in beams.items():
            alike.setdefault(instructions.wording(style), {})[style] = width
        written: list[dict[Style, list[Written]]] = [{} for _ in prompts]
        for styles in alike.values():
            given = [instructions.of(prompt, next(iter(styles))) for prompt in prompts]
            searches = [search(Writing(own.tokens, instructions), styles) for own in given]
            found = self._model.run([own.tokens for own in given], searches)
            for kept, own, hypotheses in zip(written, given, found, strict=True):
                for style in styles:
                    kept[style] = [
                        Written(instructions.text(h.tokens[:-1], own), h.score, h.weakest)
                        for h in hypotheses[style]
                    ]
        return written


class Writing(Choices):
    longest = MAX_WRITTEN_TOKENS

    def __init__(self, source: Sequence[int], instructions: Instructions) -> None:
        super().__init__(source)
        self._instructions = instructions
        self._barred = instructions.barred(source)

    def begin(self, styles: Sequence[Style]) -> tuple[Step, list[Hypothesis]]:
        step, paths = tree([self._instructions.opening(style) for style in styles])
        return step, [Hypothesis(s, slots=path) for s, path in zip(styles, paths, strict=True)]

    def options(self, old: Hypothesis, outputs: Outputs, row: int, count: int) -> Iterator[Option]:
        gains = outputs[0][row].copy()
        gains[self._barred] = -np.inf
        # Sorting the whole vocabulary would take longer than the model does.
        near = np.flatnonzero(gains > gains.max() - 3 * WIDEST_GAP)
        for token in near[np.argsort(-gains[near])[:count]]:
            yield int(token), float(gains[token]), GENERATED
