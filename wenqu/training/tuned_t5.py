"""A frozen T5 (version 1.1, as Flan-T5 is) with LoRA on every linear layer of its blocks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from wenqu.runtime.backbone import merged_weights, read_config
from wenqu.runtime.logits import NEVER
from wenqu.runtime.t5_layout import POSITION_BIAS, START, buckets
from wenqu.training.adapted import COMPILING, Adapted

Rows = Sequence[Sequence[int]]

# A GPU's fused attention wants lengths in multiples of this.
ALIGNMENT = 8
# Without cuDNN's, which plans anew for every shape.
ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class TunedT5(Adapted):
    """The residual stream, which reaches the tens of thousands, stays in full precision."""

    def __init__(self, backbone: Path, rank: int) -> None:
        super().__init__()
        self.config = read_config(backbone)
        # A CPU sees no example twice, so dropout would only cost time.
        self._dropout = 0.1 if torch.cuda.is_available() else 0.0
        for name, weight in merged_weights(backbone, None).items():
            self._add(name.removesuffix(".weight"), torch.from_numpy(weight))
        self.adapt(self, rank)
        self._layers = dict(self.named_modules())
        self._lowest = 0

    def freeze_lowest(self, blocks: int) -> None:
        """So many of the encoder's keep their LoRA as it is, and no gradient passes them."""
        self._lowest = blocks
        for number in range(blocks):
            self._layers[f"encoder.block.{number}"].requires_grad_(False)

    def compile_layers(self) -> None:
        for name in ("_attend", "_feed"):
            own = getattr(self, name)
            setattr(self, name, torch.compile(own, dynamic=True, options=COMPILING))

    def log_likelihoods(
        self, sources: Rows, targets: Rows, owners: Sequence[int] | None = None
    ) -> Tensor:
        """Of each token of each target, and 0 past its end. `owners` are the targets' sources."""
        (given, readable), (wanted, real) = self._padded(sources), self._padded(targets)
        started = functional.pad(wanted[:, :-1], (1, 0), value=START)
        rows = None if owners is None else self.tensor(owners)
        with sdpa_kernel(ATTENTION):
            states = self._decode(started, self._encode(given, readable), readable, rows)
        logits = functional.linear(states[real], self.get_parameter("lm_head.weight")).float()
        missed = functional.cross_entropy(logits, wanted[real], reduction="none")
        found = missed.new_zeros(wanted.shape).masked_scatter(real, -missed)
        return found[:, : max(map(len, targets))]

    def _encode(self, tokens: Tensor, readable: Tensor) -> Tensor:
        bias = self._mask(self._position_bias("encoder", tokens.shape[1]), readable[:, None, None])
        x = self._embed(tokens)
        for number in range(self.config["num_layers"]):
            if number == self._lowest:
                x.requires_grad_(self.training)
            x = self._attend(self._layers[f"encoder.block.{number}.layer.0"], x, bias)
            x = self._feed(self._layers[f"encoder.block.{number}.layer.1"], x)
        return self._drop(self._norm(self._layers["encoder.final_layer_norm"], x))

    def _decode(
        self, tokens: Tensor, read: Tensor, readable: Tensor, rows: Tensor | None
    ) -> Tensor:
        count, length = tokens.shape
        earlier = torch.ones(length, length, dtype=torch.bool, device=self.device).tril()
        bias = self._mask(self._position_bias("decoder", length), earlier.expand(count, 1, -1, -1))
        readable = readable if rows is None else readable[rows]
        across = self._mask(read.new_zeros(length, 1), readable[:, None, None])
        # Wanting a gradient makes the first layer's input like the others', and saves compiling.
        x = self._embed(tokens).requires_grad_(self.training)
        for number in range(self.config["num_decoder_layers"]):
            block = f"decoder.block.{number}.layer"
            x = self._attend(self._layers[f"{block}.0"], x, bias)
            x = self._attend(self._layers[f"{block}.1"], x, across, read, rows)
            x = self._feed(self._layers[f"{block}.2"], x)
        return self._drop(self._norm(self._layers["decoder.final_layer_norm"], x))

    def _attend(
        self,
        layer: Any,
        x: Tensor,
        bias: Tensor,
        read: Tensor | None = None,
        rows: Tensor | None = None,
    ) -> Tensor:
        normed = self._norm(layer.layer_norm, x)
        own = layer.SelfAttention if read is None else layer.EncDecAttention
        other, heads = normed if read is None else read, (self.config["num_heads"], -1)
        query, key, value = (
            each.unflatten(2, heads).transpose(1, 2)
            for each in (own.q(normed), own.k(other), own.v(other))
        )
        if rows is not None:
            key, value = key[rows], value[rows]
        if x.is_cuda:
            seen = functional.scaled_dot_product_attention(query, key, value, bias, scale=1.0)
        else:  # a CPU's fused attention is slow
            seen = (query @ key.mT + bias).softmax(-1, torch.float32).to(value.dtype) @ value
        return x + self._drop(own.o(seen.transpose(1, 2).flatten(2)))

    def _feed(self, layer: Any, x: Tensor) -> Tensor:
        normed, own = self._norm(layer.layer_norm, x), layer.DenseReluDense
        gate = functional.gelu(own.wi_0(normed), approximate="tanh")
        return x + self._drop(own.wo(self._drop(gate * own.wi_1(normed))))

    def _norm(self, layer: Any, x: Tensor) -> Tensor:
        weight = layer.weight
        normed = functional.rms_norm(x, weight.shape, weight, self.config["layer_norm_epsilon"])
        return normed.to(self._precision)

    def _embed(self, tokens: Tensor) -> Tensor:
        return self._drop(self.get_parameter("shared.weight")[tokens])

    def _drop(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self._dropout, self.training)

    def _position_bias(self, stack: str, length: int) -> Tensor:
        places = np.arange(length)
        rows = self.tensor(buckets(places - places[:, None], self.config, stack))
        return self.get_parameter(POSITION_BIAS.format(stack))[rows].permute(2, 0, 1)

    def _mask(self, bias: Tensor, sees: Tensor) -> Tensor:
        return torch.where(sees, bias, NEVER).to(self._precision).contiguous()

    @property
    def _precision(self) -> torch.dtype:
        """That of the frozen layers, which `loop.place` halves."""
        return self._layers["encoder.block.0.layer.0.SelfAttention.q"].get_parameter("weight").dtype

    def _padded(self, rows: Rows) -> tuple[Tensor, Tensor]:
        """Also which places are real."""
        lengths = np.array([len(row) for row in rows])
        step = ALIGNMENT if self.device.type == "cuda" else 1
        real = np.arange(-(-lengths.max() // step) * step) < lengths[:, None]
        table = np.zeros(real.shape, np.int64)
        table[real] = np.concatenate(rows)
        return self.tensor(table), self.tensor(real)

    def _add(self, name: str, weight: Tensor) -> None:
        """Only the blocks' matrices become linear layers, so only they are adapted."""
        *path, last = name.split(".")
        parent: nn.Module = self
        for step in path:
            if not hasattr(parent, step):
                parent.add_module(step, nn.Module())
            parent = parent.get_submodule(step)
        layer = nn.Module()
        if "block" in path and weight.ndim == 2 and last != "relative_attention_bias":
            layer = nn.Linear(weight.shape[1], weight.shape[0], bias=False, device="meta")
        layer.weight = nn.Parameter(weight, requires_grad=False)
        parent.add_module(last, layer)
