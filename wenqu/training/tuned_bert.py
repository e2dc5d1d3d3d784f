"""A frozen BERT with LoRA on every linear layer, run on sequences packed into full rows."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from wenqu.runtime.backbone import POSITIONS, merged_weights, read_config
from wenqu.runtime.writer_graph import NEVER
from wenqu.training.adapted import COMPILING, Adapted
from wenqu.training.low_rank import autocast, precision

# Rows are as short as their longest sequence allows, since attention is quadratic in them.
ROWS = (256, 512)
UNEVEN = re.compile(r"\d\.(?:attention\.self\.query|intermediate\.dense|output\.dense)$")
SIZES = (
    "vocab_size",
    "type_vocab_size",
    "hidden_size",
    "intermediate_size",
    "num_attention_heads",
    "layer_norm_eps",
)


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


class TunedBert(Adapted):
    """With `layers`, only that many of the backbone's lowest are kept."""

    def __init__(self, backbone: Path, rank: int, types: int = 2, layers: int = 0) -> None:
        super().__init__()
        # A CPU sees no example twice, so dropout would only cost time; its fused attention is slow.
        on_gpu = torch.cuda.is_available()
        given, weights = read_config(backbone), merged_weights(backbone, None)
        config = BertConfig.from_dict(
            {name: given[name] for name in SIZES},
            num_hidden_layers=layers or given["num_hidden_layers"],
            max_position_embeddings=len(weights[POSITIONS]),
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.1 if on_gpu else 0.0,
            attn_implementation="sdpa" if on_gpu else "eager",
        )
        bert = BertModel(config, add_pooling_layer=False).requires_grad_(False)
        bert.load_state_dict({name: torch.from_numpy(weights[name]) for name in bert.state_dict()})
        self.size: int = config.hidden_size
        self.embeddings, self.encoder = bert.embeddings, bert.encoder
        segments = self.embeddings.token_type_embeddings.weight
        segments = segments.repeat(types // len(segments), 1)
        self.embeddings.token_type_embeddings = nn.Embedding.from_pretrained(segments, freeze=False)
        for layer in self.encoder.modules():
            if isinstance(layer, nn.LayerNorm):
                layer.requires_grad_()
        self.head = nn.ModuleDict()
        self.adapt(self.encoder, rank)

    def compile_layers(self) -> None:
        for layer in self.encoder.layer:
            layer.compile(dynamic=True, options=COMPILING)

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
        mask = torch.where(sees, 0, NEVER).to(precision())[:, None]
        return self.encoder(x, attention_mask=mask)[0].flatten(0, 1), starts

    @torch.no_grad()
    def ranges(self, sequences: Sequence[Tokens]) -> dict[str, Tensor]:
        """How large each input grows, of the layers where a few outgrow the rest."""
        found: dict[str, Tensor] = {}

        def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
            found[name] = inputs[0].abs().flatten(0, -2).amax(0)

        with ExitStack() as stack:
            stack.enter_context(torch.compiler.set_stance("force_eager"))
            stack.enter_context(autocast(self.device))
            for name, layer in self.named_modules():
                if UNEVEN.search(name):
                    stack.enter_context(layer.register_forward_pre_hook(partial(note, name)))
            self.states(sequences)
        return found

    def spread(
        self, flat: Tensor, starts: np.ndarray, lengths: np.ndarray
    ) -> tuple[Tensor, Tensor]:
        """Runs of `flat` as the rows of a padded batch, and which places in it are real."""
        place = np.arange(lengths.max())
        real = place < lengths[:, None]
        return flat[self.tensor((starts[:, None] + place) * real)], self.tensor(real)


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
