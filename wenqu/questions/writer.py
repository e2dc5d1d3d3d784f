"""The writer: text in a given style, from a source with a part of it marked."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from wenqu.packs import Pack
from wenqu.questions.beam_search import GENERATED, Hypothesis, beam_search
from wenqu.questions.source import Prompt, Source, Style, source
from wenqu.questions.t5_writer import T5Writer
from wenqu.questions.written import BEAMS, AnyWriter, Written
from wenqu.runtime.cache import model_spec
from wenqu.runtime.decoding import Result, Search, run_on_cpu
from wenqu.runtime.devices import has_cuda
from wenqu.runtime.logits import writable
from wenqu.runtime.model import load_model
from wenqu.runtime.t5 import is_t5
from wenqu.text.normalise import fold, folded_span, original_span

__all__ = ["BEAMS", "Prompt", "Writer", "Written", "load_writer"]


class Writer(AnyWriter):
    """A BERT that writes or copies each token: in torch on a `device`, else in int8 on the CPU."""

    def __init__(self, pack: Pack, device: str | None = None) -> None:
        self._pack = pack
        self._spec = model_spec(pack, "writer")
        self._model = load_model(self._spec)
        self._vocabulary = writable(self._model.heads["words.bias"])
        self._device = device

    def write_all(
        self, prompts: Sequence[Prompt], beams: Mapping[Style, int]
    ) -> list[dict[Style, list[Written]]]:
        sources = [self._source(prompt) for prompt in prompts]
        found = self._run([beam_search(given, self._vocabulary, beams) for given in sources])
        return [
            {style: [self._spell(h, given, prompt) for h in own] for style, own in styles.items()}
            for prompt, given, styles in zip(prompts, sources, found, strict=True)
        ]

    def _run(self, searches: Sequence[Search[Result]]) -> list[Result]:
        if not self._device:
            return run_on_cpu(self._model, searches)
        from wenqu.runtime.torch_writer import load_torch_writer

        return load_torch_writer(self._spec, self._device).run(searches)

    def _source(self, prompt: Prompt) -> Source:
        context, text = fold(prompt.context, self._pack), fold(prompt.text, self._pack)
        span = folded_span(prompt.text, prompt.span, self._pack)
        return source(self._model.tokenizer, context, text, span)

    def _spell(self, hypothesis: Hypothesis, given: Source, prompt: Prompt) -> Written:
        original, marks = prompt.context + prompt.text, self._pack.rules("writing")["marks"]
        # Neighbouring copies are cut out together, which keeps the spaces between Latin words.
        pieces: list[str | tuple[int, int]] = []
        previous = GENERATED
        for token, place in zip(hypothesis.tokens[:-1], hypothesis.places, strict=False):
            if place == GENERATED:
                word = str(self._model.tokenizer.id_to_token(token)).removeprefix("##")
                pieces.append(marks.get(word, word))
            elif place == previous + 1 and isinstance(run := pieces[-1], tuple):
                pieces[-1] = run[0], given.offsets[place][1]
            else:
                pieces.append(given.offsets[place])
            previous = place
        text = "".join(
            piece
            if isinstance(piece, str)
            else original[slice(*original_span(original, piece, self._pack))]
            for piece in pieces
        )
        tidy = re.sub(r"(?<![ -~])\s+|\s+(?![ -~])", "", text)
        return Written(" ".join(tidy.split()), hypothesis.score, hypothesis.weakest)


@cache
def load_writer(pack: Pack) -> AnyWriter:
    """Of the kind that the pack's backbone is."""
    if is_t5(spec := model_spec(pack, "writer")):
        return T5Writer(spec, pack)
    return Writer(pack, "cuda" if has_cuda() else None)
