"""The riddler's weights in stock transformers, run the usual ways."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import gelu, layer_norm, linear
from torch.nn.utils.rnn import pad_sequence

from benchmarks.stock_models import stock_bert
from wenqu.packs import Pack
from wenqu.riddles.layout import Layout
from wenqu.riddles.riddler import Riddler
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.logits import NEVER, writable
from wenqu.runtime.riddler_graph import TRANSFORM


class StockRiddler(Riddler):
    """With `batched`, as a multiple-choice model runs: a padded row for each choice, each holding
    the riddle. Otherwise on the product's own single sequence."""

    def __init__(self, pack: Pack, batched: bool) -> None:
        super().__init__(ModelSpec.of(pack, "riddler"))
        self._bert, self._weights = stock_bert(pack, "riddler")
        kept = writable(self.model.heads["words.bias"])
        names = "embeddings.word_embeddings.weight", "head.words.bias"
        self._words, self._batched = [self._weights[name][kept] for name in names], batched

    @torch.inference_mode()
    def run(self, layout: Layout, read: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        branches = torch.tensor(layout.branches)
        rows = [torch.arange(len(branches))]
        if self._batched and layout.words:
            rows = [
                rows[0][(branches == 0) | (branches == b + 1)] for b in range(len(layout.words))
            ]
        places = pad_sequence(rows, batch_first=True, padding_value=-1)
        sees = torch.tensor(layout.sees())[places[:, :, None], places[:, None]]
        mask = torch.where(sees & (places[:, None] >= 0), 0.0, NEVER)[:, None]
        tokens, types, positions = torch.tensor([layout.tokens, layout.types, layout.positions])
        found = self._bert(tokens[places], mask, types[places], positions[places])[0]
        states = torch.zeros(len(branches), found.shape[-1])
        for row, own in zip(rows, found, strict=True):
            states[row] = own[: len(row)]
        hidden = gelu(linear(states[list(read)], *self._layer("dense")))
        hidden = layer_norm(hidden, hidden.shape[-1:], *self._layer("LayerNorm"))
        return states.numpy(), linear(hidden, *self._words).numpy()

    def _layer(self, name: str) -> list[torch.Tensor]:
        return [self._weights[f"{TRANSFORM}.{name}.{part}"] for part in ("weight", "bias")]
