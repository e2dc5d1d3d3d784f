"""Trains the writer: BERT under the UniLM mask, which may write each token or copy it.

The published schedule is `--sets pretrain`, then `--start-from` that with `--layered`.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from wenqu.questions.source import MARKED, MAX_TARGET_TOKENS, TYPES, source
from wenqu.runtime.backbone import load_tokenizer, merged_weights
from wenqu.runtime.logits import NEVER, POINTER_SIZE
from wenqu.training import loop
from wenqu.training.tuned_bert import Tokens, TunedBert

RANK = 24
# A token that is written less often than this can only be copied.
COMMON = 3
SMOOTHING = 0.05


@dataclass(frozen=True)
class Batch:
    """Each sequence is a source, then [CLS] and its target but for the closing [SEP]."""

    name: str
    sequences: list[Tokens]
    targets: list[list[int]]


class Writer(TunedBert):
    def __init__(self, backbone: Path) -> None:
        super().__init__(backbone, RANK, TYPES)
        words = self.embeddings.word_embeddings
        self.head["transform"] = nn.Linear(self.size, self.size)
        self.head["LayerNorm"] = nn.LayerNorm(self.size, eps=1e-12)
        self.head["pointer"] = nn.Linear(self.size, 2 * POINTER_SIZE)
        self.head["words"] = nn.ParameterDict({"bias": torch.zeros(words.num_embeddings)})
        stock = merged_weights(backbone, None)
        for name, own in (("transform.dense", "transform"), ("transform.LayerNorm", "LayerNorm")):
            parts = {
                p: torch.tensor(stock[f"cls.predictions.{name}.{p}"]) for p in ("weight", "bias")
            }
            self.head[own].load_state_dict(parts)
        self.embeddings.token_type_embeddings.weight.data[MARKED:] += 0.02 * torch.randn(
            TYPES - MARKED, self.size
        )

    @property
    def word_bias(self) -> Tensor:
        return self.get_parameter("head.words.bias")

    def allow_only(self, tokens: Sequence[int]) -> None:
        bias = self.word_bias.data
        allowed = bias[list(tokens)]
        bias.fill_(NEVER)[list(tokens)] = allowed.where(allowed > NEVER / 2, 0)

    def words(self, states: Tensor) -> Tensor:
        hidden = self.head["LayerNorm"](nn.functional.gelu(self.head["transform"](states)))
        return (hidden @ self.embeddings.word_embeddings.weight.T).float() + self.word_bias

    def loss(self, batch: Batch) -> Tensor:
        flat, starts = self.states(batch.sequences)
        written = np.array([sequence.causal for sequence in batch.sequences])
        given = np.array([len(sequence.ids) for sequence in batch.sequences]) - written
        states, real = self.spread(flat, starts + given, written)
        keys, copyable = self.spread(self.head["pointer"](flat)[:, POINTER_SIZE:], starts, given)
        places = (self.head["pointer"](states)[..., :POINTER_SIZE] @ keys.mT).float()
        places = (places / POINTER_SIZE**0.5).masked_fill(~copyable[:, None], NEVER)
        words = self.words(states)
        wanted = self.tensor(_padded(batch.targets))[..., None]
        sources = self.tensor(_padded([s.ids[: -s.causal] for s in batch.sequences]))[:, None]
        # The right token may come from the vocabulary or from any of its places in the source.
        right = torch.cat(
            [words.gather(2, wanted), places.masked_fill(sources != wanted, NEVER)], 2
        )
        total = torch.logaddexp(words.logsumexp(2), places.logsumexp(2))
        missed = total - right.logsumexp(2)
        spread = total - (places * copyable[:, None]).sum(2) / copyable.sum(1, keepdim=True)
        counted = real & (missed < -NEVER / 2)
        return ((missed + SMOOTHING * spread) * counted).sum() / counted.sum()

    def train_only(self, half: str) -> None:
        """Layered training: open-domain batches tune the lower layers, the domain's the upper."""
        layers = self.encoder.layer
        for name, parameter in self.encoder.named_parameters():
            lower = int(name.split(".")[1]) < len(layers) // 2
            if f"encoder.{name}" not in self._frozen:
                parameter.requires_grad_(lower == (half == "lower"))


def _padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    table = np.zeros((len(rows), max(map(len, rows))), np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return table


@dataclass(frozen=True)
class Batcher:
    tokenizer: Tokenizer

    def __call__(self, rows: Sequence[dict[str, Any]]) -> Batch:
        sequences, targets = [], []
        for row in rows:
            given = source(self.tokenizer, row["context"], row["text"], row["span"])
            target = self.tokenizer.encode(row["target"]).ids[: MAX_TARGET_TOKENS + 1]
            count = len(target) - 1
            types = given.types + [row["style"]] * count
            sequences.append(Tokens(given.tokens + target[:-1], types, count))
            targets.append(target[1:])
        return Batch(rows[0]["set"], sequences, targets)


def main() -> None:
    parser = loop.options("writer", epochs=6, batch=128, rate=2e-3)
    parser.add_argument("--sets", nargs="+", default=["open", "domain", "graph"])
    parser.add_argument("--layered", action="store_true")
    args = parser.parse_args()
    backbone, data = loop.begin(args)
    model, tokenizer = Writer(backbone), load_tokenizer(backbone)
    loop.place(model, args)
    rows = [row for row in data if row["set"] in args.sets]
    counts = Counter(t for e in tokenizer.encode_batch([r["target"] for r in rows]) for t in e.ids)
    del counts[tokenizer.token_to_id("[UNK]")]
    model.allow_only([token for token, count in counts.items() if count >= COMMON])
    sets = [[r for r in rows if r["set"] == name] for name in args.sets] if args.layered else [rows]
    batches = [b for own in sets for b in loop.shuffled_batches(own, args.epochs, args.batch)]
    random.shuffle(batches)

    def loss(batch: Batch) -> Tensor:
        if args.layered:
            model.train_only("lower" if batch.name == "open" else "upper")
        return model.loss(batch)

    loop.fit(model, loop.in_background(batches, Batcher(tokenizer)), len(batches), loss, args)


if __name__ == "__main__":
    main()
