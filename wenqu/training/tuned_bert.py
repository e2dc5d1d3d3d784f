"""A frozen BERT with LoRA on every linear layer, run on sequences packed into full rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import BertModel

from wenqu.runtime.writer_graph import NEVER
from wenqu.training.low_rank import LowRank

# Rows are as short as their longest sequence allows, since attention is quadratic in them.
ROWS = (256, 512)


@dataclass(frozen=True)
class Tokens:
    """The last `causal` tokens are seen only by themselves and those after them (UniLM).

    A token in a branch other than 0 is seen only within that branch.
    """

    ids: Sequence[int]
    types: Sequence[int]
    causal: int = 0
    positions: Sequence[int] = ()
    branches: Sequence[int] = ()


class TunedBert(nn.Module):
    """Parameters are named as in the backbone, which is how `merged_weights` finds them."""

    def __init__(self, backbone: Path, rank: int, types: int = 2) -> None:
        super().__init__()
        # A CPU sees no example twice, so dropout would only cost time; its fused attention is slow.
        on_gpu = torch.cuda.is_available()
        bert = BertModel.from_pretrained(
            backbone,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0,
            hidden_dropout_prob=0.1 if on_gpu else 0,
            attn_implementation="sdpa" if on_gpu else "eager",
            dtype=torch.float32,
        ).requires_grad_(False)
        self.size: int = bert.config.hidden_size
        self.embeddings, self.encoder = bert.embeddings, bert.encoder
        segments = self.embeddings.token_type_embeddings.weight.repeat(types // 2, 1)
        self.embeddings.token_type_embeddings = nn.Embedding.from_pretrained(segments, freeze=False)
        for name, layer in list(self.encoder.named_modules()):
            if isinstance(layer, nn.Linear):
                self.encoder.set_submodule(name, LowRank(layer, rank))
            elif isinstance(layer, nn.LayerNorm):
                layer.requires_grad_()
        self.head = nn.ModuleDict()
        self._frozen = {k for k, value in self.named_parameters() if not value.requires_grad}

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(np.asarray(values)).to(self.device, non_blocking=True)

    def states(self, sequences: Sequence[Tokens]) -> tuple[Tensor, np.ndarray]:
        """A vector for every slot of every row, flat, and the slot where each sequence starts."""
        lengths = [len(sequence.ids) for sequence in sequences]
        width = next(width for width in ROWS if width >= max(lengths))
        starts, size = _pack(lengths, width)
        slots = np.zeros((6, size), np.int64)
        for number, (start, sequence) in enumerate(zip(starts, sequences, strict=True), 1):
            place = np.arange(length := len(sequence.ids))
            turn = np.maximum(0, place - (length - sequence.causal) + 1)
            owner = np.full(length, number)
            branch = sequence.branches or np.zeros(length)
            own = sequence.ids, sequence.types, sequence.positions or place, owner, turn, branch
            slots[:, start : start + length] = own
        ids, types, places, owners, turns, branches = self.tensor(slots).view(6, -1, width)
        sees = (owners[:, :, None] == owners[:, None]) & (turns[:, :, None] >= turns[:, None])
        sees &= (branches[:, :, None] == branches[:, None]) | (branches[:, None] == 0)
        x = self.embeddings(input_ids=ids, token_type_ids=types, position_ids=places)
        mask = torch.where(sees, 0, NEVER).bfloat16()[:, None]
        return self.encoder(x, attention_mask=mask)[0].flatten(0, 1), starts

    def spread(
        self, flat: Tensor, starts: np.ndarray, lengths: np.ndarray
    ) -> tuple[Tensor, Tensor]:
        """Runs of `flat` as the rows of a padded batch, and which places in it are real."""
        place = np.arange(lengths.max())
        real = place < lengths[:, None]
        return flat[self.tensor((starts[:, None] + place) * real)], self.tensor(real)

    def save_adapter(self, path: Path) -> None:
        tuned = {
            k: v.detach().half().cpu() for k, v in self.named_parameters() if k not in self._frozen
        }
        save_file(tuned, path)

    def load_adapter(self, path: Path) -> None:
        """Tasks added since the adapter was saved keep their fresh heads and token types."""
        own = self.state_dict()
        for name, value in load_file(path).items():
            own[name][: len(value)] = value


def _pack(lengths: Sequence[int], width: int) -> tuple[np.ndarray, int]:
    """Longest first, each into the first row that has room."""
    starts = np.zeros(len(lengths), np.int64)
    filled: list[int] = []
    for number in np.argsort(lengths)[::-1]:
        row = next((r for r, used in enumerate(filled) if used + lengths[number] <= width), None)
        if row is None:
            row = len(filled)
            filled.append(0)
        starts[number] = row * width + filled[row]
        filled[row] += lengths[number]
    return starts, len(filled) * width
