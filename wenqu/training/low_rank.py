"""A frozen linear layer with a trainable low-rank addition (LoRA)."""

from typing import Any

import torch
from torch import Tensor, nn

LARGEST = 127


def precision() -> torch.dtype:
    """A CPU that has to emulate bfloat16 is many times faster in float32, and has no fast int8."""
    is_native = torch.cuda.is_available() or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


def autocast(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, precision() == torch.bfloat16)


class LowRank(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias
        if self.bias is not None:
            self.bias.requires_grad_()
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))
        self._quantised: tuple[Tensor, ...] = ()

    def compress(self, to_int8: bool) -> None:
        """For training. A CPU multiplies in int8 over twice as fast as in bfloat16."""
        if to_int8 and precision() == torch.bfloat16:
            rows, scales = _quantise(self.weight.data)
            self._quantised = rows, rows.T.contiguous(), scales.T
        self.weight.data = self.weight.data.to(precision())

    def forward(self, x: Tensor) -> Tensor:
        flat = x.flatten(0, -2).to(self.weight.dtype)
        if self._quantised:
            base = FrozenProduct.apply(flat, *self._quantised)
            base = base if self.bias is None else base + self.bias.to(flat.dtype)
        else:
            base = nn.functional.linear(flat, self.weight, self.bias)
        return (base + flat @ self.down.T @ self.up.T).unflatten(0, x.shape[:-1])


class FrozenProduct(torch.autograd.Function):
    """Inputs and gradients are quantised a token at a time. The weight needs no gradient."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, rows: Tensor, columns: Tensor, scales: Tensor) -> Tensor:
        ctx.save_for_backward(rows, scales)
        return (_product(x, columns) * scales).to(x.dtype)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        rows, scales = ctx.saved_tensors
        return _product(gradient * scales, rows).to(gradient.dtype), None, None, None


def _product(x: Tensor, weight: Tensor) -> Tensor:
    whole, scales = _quantise(x)
    return torch._int_mm(whole, weight) * scales


def _quantise(x: Tensor) -> tuple[Tensor, Tensor]:
    scales = x.abs().amax(1, keepdim=True).float().clamp(min=1e-20) / LARGEST
    return (x * scales.reciprocal()).round().to(torch.int8), scales
