"""The writers' weights in transformers."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import gelu, layer_norm, linear
from torch.nn.utils.rnn import pad_sequence

from benchmarks.speed.peers.models import fastest_dtype
from benchmarks.speed.prompts import written
from benchmarks.speed.timing import Timed, timed
from benchmarks.stock_models import stock_bert, stock_t5
from wenqu.packs import Pack
from wenqu.questions.instructions import MAX_WRITTEN_TOKENS, Instructions
from wenqu.questions.source import Prompt, Style
from wenqu.questions.writer import BEAMS, Writer
from wenqu.runtime.backbone import ModelSpec, fetch, load_tokenizer
from wenqu.runtime.decoding import Result, Search
from wenqu.runtime.logits import NEVER

BATCH = 8


class PlainLoop(Writer):
    """transformers' BertModel over everything so far, at each step. Beams share a source."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._bert, self._weights = stock_bert(pack, "writer")

    @torch.inference_mode()
    def _run(self, searches: Sequence[Search[Result]]) -> list[Result]:
        return [self._run_one(search) for search in searches]

    def _run_one(self, search: Search[Result]) -> Result:
        step, inputs, sees = next(search), np.zeros((3, 0), np.int64), np.zeros((0, 0), bool)
        while True:
            new = len(step.tokens)
            inputs = np.hstack([inputs, [step.tokens, step.types, step.positions]])
            sees = np.vstack([np.pad(sees, ((0, 0), (0, new))), step.sees])
            tokens, types, positions = torch.tensor(inputs)[:, None]
            mask = torch.where(torch.tensor(sees), 0.0, NEVER)[None, None]
            states = self._bert(tokens, mask, types, positions)[0][0, -new:]
            hidden = layer_norm(
                gelu(linear(states, *self._head("transform"))), [768], *self._head("LayerNorm")
            )
            table = self._weights["embeddings.word_embeddings.weight"][self._vocabulary]
            words = linear(hidden, table, self._weights["head.words.bias"][self._vocabulary])
            try:
                step = search.send((words.numpy(), linear(states, *self._head("pointer")).numpy()))
            except StopIteration as end:
                result: Result = end.value
                return result

    def _head(self, name: str) -> list[torch.Tensor]:
        return [self._weights[f"head.{name}.{part}"] for part in ("weight", "bias")]


def plain_loop(language: str, prompts: Sequence[Prompt]) -> Timed:
    return written(PlainLoop(Pack(language)), prompts)


def torch_path(language: str, prompts: Sequence[Prompt]) -> Timed:
    return written(Writer(Pack(language), "cpu"), prompts)


def generate(language: str, prompts: Sequence[Prompt]) -> Timed:
    return _generated(Pack(language), prompts, "float32", 1)


def generate_tuned(language: str, prompts: Sequence[Prompt]) -> Timed:
    return _generated(Pack(language), prompts, fastest_dtype(), BATCH)


def _generated(pack: Pack, prompts: Sequence[Prompt], dtype: str, batch: int) -> Timed:
    """The first prompt only warms the model up."""
    model = stock_t5(pack, "writer").to(getattr(torch, dtype))
    instructions = Instructions(load_tokenizer(fetch(ModelSpec.of(pack, "writer"))), pack)
    opening = [model.config.decoder_start_token_id, *instructions.opening(Style.FORMAL)]

    def write(own: Sequence[Prompt]) -> list[str]:
        given = [instructions.of(prompt, Style.FORMAL) for prompt in own]
        tokens = pad_sequence([torch.tensor(one.tokens) for one in given], batch_first=True)
        found = model.generate(
            tokens,
            attention_mask=tokens != model.config.pad_token_id,
            decoder_input_ids=torch.tensor([opening] * len(own)),
            num_beams=BEAMS,
            early_stopping=True,
            max_new_tokens=MAX_WRITTEN_TOKENS,
        )
        return list(map(instructions.text, found[:, len(opening) :].tolist(), given))

    write(prompts[:1])
    starts = range(1, len(prompts), batch)
    return timed(lambda: [text for n in starts for text in write(prompts[n : n + batch])])
