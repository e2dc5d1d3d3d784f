"""Trains the sentence generator, and writes its two graphs. A CPU core does it in minutes."""

import argparse
import pickle
import random
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from wenqu.packs import Pack
from wenqu.sentences.evidence import FACTS
from wenqu.sentences.generator import DECODER, DECODER_INPUTS, ENCODER, ENCODER_INPUTS, HIDDEN
from wenqu.sentences.progress import COVERAGE, vocabulary
from wenqu.sentences.source import EMPTY, Origin
from wenqu.training.sentence_network import NEVER, Decoder, Encoder, Parts

Example = Mapping[str, np.ndarray]
Batch = dict[str, Tensor]

BATCH = 24
RATE = 3e-3
TEMPERATURE = 0.67
COVERAGE_WEIGHT = 0.5


class Generator(nn.Module):
    def __init__(self, pack: Pack, parts: Parts) -> None:
        super().__init__()
        self.parts, self.words = parts, len(vocabulary(pack))
        self.encoder = Encoder(len(pack.rules("sentences")["relations"]))
        self.decoder = Decoder(self.words, parts)

    def loss(self, batch: Batch) -> Tensor:
        encoded = self.encoder(*(batch[name] for name in ENCODER_INPUTS))
        origins, real = batch["origins"], batch["choices"] >= 0
        state = torch.zeros(2, len(origins), HIDDEN)
        selected, within, _ = self.decoder(encoded, origins, batch["last"], batch["cues"], state)
        by_choice = origins.clamp(min=0)[:, None].expand_as(within)
        joint = within + selected.gather(2, by_choice)
        # The aligned choice keeps the decoder's place in the source steady; the sampled choices
        # let any origin or fact that gives the right text be as good.
        missed = -joint.gather(2, batch["choices"].clamp(min=0)[..., None])[..., 0]
        if self.parts.selector:
            facts = _gumbel(within[..., :FACTS])
            within = torch.cat([facts, within[..., FACTS:]], 2)
            sampled = within + _gumbel(selected).gather(2, by_choice)
        else:
            sampled = joint
        missed = (missed - sampled.masked_fill(~batch["alike"], NEVER).logsumexp(2)) / 2
        if self.parts.coverage:
            covered = batch["cues"][..., COVERAGE.start]
            missed = missed + COVERAGE_WEIGHT * (joint[..., : -self.words].exp() * covered).sum(2)
        return (missed * real).sum() / real.sum()

    def collate(self, examples: Sequence[Example]) -> Batch:
        batch = {
            name: _padded([e[name] for e in examples], EMPTY * (name in ("origins", "choices")))
            for name in examples[0]
            if name != "alike"
        }
        words = torch.full((len(examples), self.words), int(Origin.VOCABULARY))
        width, sizes = (
            batch["origins"].shape[1],
            torch.tensor([len(e["origins"]) for e in examples]),
        )
        shift = (width - sizes)[:, None] * (batch["choices"] >= sizes[:, None])
        halves = [np.split(e["alike"], [-self.words], axis=1) for e in examples]
        return batch | {
            "origins": torch.cat([batch["origins"], words], 1),
            "choices": batch["choices"] + shift,
            "alike": torch.cat([_padded(own, 0) for own in zip(*halves, strict=True)], 2),
            "states": batch["states"].float(),
            "cues": batch["cues"].float(),
        }

    def export(self, example: Example, folder: Path) -> None:
        batch = self.eval().collate([example])
        given = tuple(batch[name] for name in ENCODER_INPUTS)
        steps = (batch[name][:, :2] for name in ("last", "cues"))
        step = (self.encoder(*given).detach(), batch["origins"], *steps, torch.zeros(2, 2, HIDDEN))
        for module, inputs, names, file in (
            (self.encoder, given, ENCODER_INPUTS, ENCODER),
            (self.decoder, step, DECODER_INPUTS, DECODER),
        ):
            axes = {name: range(x.dim()) for name, x in zip(names, inputs, strict=True)}
            torch.onnx.export(
                module.eval(),
                inputs,
                folder / file,
                input_names=list(names),
                dynamic_axes={name: {n: f"{name}{n}" for n in own} for name, own in axes.items()},
                dynamo=False,
            )


def _gumbel(log_chances: Tensor) -> Tensor:
    noise = -torch.empty_like(log_chances).exponential_().log()
    return ((log_chances + noise) / TEMPERATURE).log_softmax(2)


def _padded(arrays: Sequence[np.ndarray], fill: int) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    table = np.full((len(arrays), *shape), fill, arrays[0].dtype)
    for row, array in zip(table, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(table)


def _batches(examples: Sequence[Example]) -> list[list[Example]]:
    """Of like lengths, so that little is padding."""
    order = sorted(
        random.sample(examples, len(examples)),
        key=lambda e: (len(e["origins"]) // 12, len(e["choices"]) + 8 * random.random()),
    )
    batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    return random.sample(batches, len(batches))


def fit(model: Generator, examples: Sequence[Example], epochs: int, folder: Path) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=0.05, fused=True)
    # It ends on the sentences that pass the check, so as to write such ones.
    faithful = [example for example in examples if example["faithful"].all()]
    passes = [examples] * (epochs - epochs // 3) + [faithful] * (epochs // 3)
    steps = sum(len(_batches(own)) for own in passes)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 60, 1 - step / steps)
    )
    for epoch, own in enumerate(passes, 1):
        began, losses = time.process_time(), []
        for batch in _batches(own):
            loss = model.train().loss(model.collate(batch))
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            losses.append(loss.item())
        seconds = time.process_time() - began
        print(f"{epoch}/{epochs} loss {np.mean(losses):.3f} {seconds:.0f} s", file=sys.stderr)
        torch.save(model.state_dict(), folder / "checkpoint.pt")
        model.export(examples[0], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path, help="written by wenqu.training.sentence_examples")
    parser.add_argument("folder", type=Path, help="where to write the graphs, after each epoch")
    parser.add_argument("--language", default="zh")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--share", type=float, default=1.0, help="of the examples")
    parser.add_argument("--without", choices=["selector", "coverage"])
    args = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    # Products in bfloat16 where the CPU has it.
    torch.set_float32_matmul_precision("medium")
    with args.examples.open("rb") as file:
        examples = [example for example in pickle.load(file) if random.random() < args.share]
    args.folder.mkdir(parents=True, exist_ok=True)
    parts = Parts(args.without != "selector", args.without != "coverage")
    fit(Generator(Pack(args.language), parts), examples, args.epochs, args.folder)


if __name__ == "__main__":
    main()
