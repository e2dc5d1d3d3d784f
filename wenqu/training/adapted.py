"""A frozen model with a small trainable part, which is saved as its adapter."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn

from wenqu.runtime.backbone import RANGES, SCALES, quantise, read_adapter
from wenqu.training.low_rank import LARGEST, LowRank

COMPILING: dict[str, Any] = {"pattern_matcher": False}


class Adapted(nn.Module):
    """Parameters are named as in the backbone, which is how `merged_weights` finds them."""

    _frozen: frozenset[str] = frozenset()

    def adapt(self, part: nn.Module, rank: int) -> None:
        """Gives each linear layer of `part` its LoRA. What is frozen now is never saved."""
        for name, layer in list(part.named_modules()):
            if isinstance(layer, nn.Linear):
                part.set_submodule(name, LowRank(layer, rank))
        self._frozen = frozenset(k for k, v in self.named_parameters() if not v.requires_grad)

    def compile_layers(self) -> None:
        raise NotImplementedError

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(np.asarray(values)).to(self.device, non_blocking=True)

    def save_adapter(self, path: Path, ranges: Mapping[str, Tensor] | None = None) -> None:
        """LoRA pairs go in int8, which loses far less than serving in int8 does."""
        saved = {name + RANGES: own.half().cpu().numpy() for name, own in (ranges or {}).items()}
        for name, parameter in self.named_parameters():
            if name.endswith((".down", ".up")):
                rows, scales = quantise(parameter.detach().float().cpu().numpy(), LARGEST)
                saved |= {name: rows, name + SCALES: scales}
            elif name not in self._frozen:
                saved[name] = parameter.detach().half().cpu().numpy()
        save_file(saved, path)

    def load_adapter(self, path: Path) -> None:
        """Tasks added since the adapter was saved keep their fresh heads and token types."""
        own = self.state_dict()
        for name, value in read_adapter(path).items():
            if not name.endswith(RANGES):
                own[name][: len(value)] = torch.from_numpy(value)
