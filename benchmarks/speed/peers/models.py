"""The pack's reader as Haystack's components can run them.

These weights want token types, and say in a head of their own whether a passage answers. Haystack
knows of neither, so a wrapper supplies both.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import linear
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, BertForQuestionAnswering

from benchmarks.speed.questions import PACK
from benchmarks.stock_models import stock_bert
from wenqu.reading.windows import Task, _types
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.cache import version
from wenqu.runtime.logits import NEVER
from wenqu.runtime.model import load_model

# Stands between a passage's title and its text. The reader takes it for its separator.
BREAK = "<break>"
# As in `windows`: two characters in a row that both sides have.
RUN = 2

# From tokens, their mask and their types to the last layer.
States = Callable[[Tensor, Tensor, Tensor], Tensor]


def exported(role: str, folder: Path) -> str:
    spec = ModelSpec.of(PACK, role)
    target = folder / "weights" / version(spec)
    if not target.exists():
        draft = target.with_suffix(".draft")
        bert, weights = stock_bert(PACK, role)
        if role == "scorer":
            _save_reader(bert, weights, draft)
        else:
            bert.save_pretrained(draft)
        tokenizer = AutoTokenizer.from_pretrained(spec.backbone, revision=spec.revision)
        tokenizer.add_tokens([BREAK], special_tokens=True)
        tokenizer.save_pretrained(draft)
        draft.rename(target)
    return str(target)


def _save_reader(bert: Any, weights: dict[str, Tensor], folder: Path) -> None:
    model = BertForQuestionAnswering(bert.config)
    model.bert = bert
    model.qa_outputs.load_state_dict({p: weights[f"head.span.{p}"] for p in ("weight", "bias")})
    model.save_pretrained(folder)


class Reading:
    """Stands where Haystack's reader keeps its model."""

    def __init__(self, states: States, tokenizer: Any) -> None:
        self._states, self._sep = states, tokenizer.sep_token_id
        self._break = tokenizer.convert_tokens_to_ids(BREAK)
        heads = load_model(ModelSpec.of(PACK, "scorer")).heads
        self._heads = {name: torch.tensor(value) for name, value in heads.items()}

    def __call__(self, input_ids: Tensor, attention_mask: Tensor) -> SimpleNamespace:
        """Haystack adds a start to an end. That sum becomes the passage's odds times the span's."""
        tokens = input_ids.masked_fill(input_ids == self._break, self._sep)
        types = list(map(self._types, tokens.tolist(), attention_mask.sum(1).tolist()))
        states = self._states(tokens, attention_mask, torch.tensor(types)).float()
        ends = tokens == self._sep
        is_text = (ends.cumsum(1) == ends.sum(1, keepdim=True) - 1) & ~ends
        edges = self._head("span", states).masked_fill(~is_text[..., None], NEVER).log_softmax(1)
        edges = edges + self._head("score", states[:, :1])[..., Task.READ, None] / 2
        return SimpleNamespace(start_logits=edges[..., 0], end_logits=edges[..., 1])

    def _types(self, row: list[int], real: int) -> list[int]:
        split = row.index(self._sep) + 1
        left, right = row[:split], row[split:real]
        return _types(left, right, 0, RUN) + _types(right, left, 1, RUN) + [0] * (len(row) - real)

    def _head(self, name: str, states: Tensor) -> Tensor:
        return linear(states, self._heads[f"{name}.weight"], self._heads[f"{name}.bias"])


def in_torch(model: Any) -> States:
    return lambda tokens, mask, types: model.bert(tokens, mask, types).last_hidden_state


def in_int8(tokens: Tensor, mask: Tensor, types: Tensor) -> Tensor:
    """Never timed."""
    model = load_model(ModelSpec.of(PACK, "scorer"))
    rows = zip(tokens.tolist(), types.tolist(), mask.sum(1).tolist(), strict=True)
    states = [torch.tensor(model.states(own[:real], kinds[:real])) for own, kinds, real in rows]
    return pad_sequence(states, batch_first=True)


@cache
def fastest_dtype() -> str:
    return "bfloat16" if torch.ops.mkldnn._is_mkldnn_bf16_supported() else "float32"
