"""The training loop and the options that every recipe shares."""

import argparse
import gzip
import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch.utils.data import DataLoader

from wenqu.packs import Pack
from wenqu.runtime.backbone import ModelSpec, fetch
from wenqu.training.adapted import Adapted
from wenqu.training.low_rank import LowRank, autocast

Batch = TypeVar("Batch")
Example = TypeVar("Example")

WARM_UP = 0.05
CHECKPOINT_SECONDS = 300
REPORTS = 20
# The clock starts after these, or compiling would use up the warm-up.
COMPILING_STEPS = 3
WORKERS = 7
# Of a compiled layer: for each kind of attention, frozen or not, and for batches of one.
VARIANTS = 32


def options(role: str, epochs: float, batch: int, rate: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=f"Train the {role} adapter.")
    parser.add_argument("examples", type=Path, help="written by wenqu.training.prepare")
    parser.add_argument("adapter", type=Path, help="where to write it, and its checkpoints")
    parser.add_argument("--language", default="zh")
    parser.add_argument("--backbone", type=Path, help="a copy of the pack's backbone")
    parser.add_argument("--start-from", type=Path, help="an adapter or checkpoint to go on from")
    parser.add_argument("--epochs", type=float, default=epochs)
    parser.add_argument("--batch", type=int, default=batch)
    parser.add_argument("--rate", type=float, default=rate)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="end by then")
    parser.add_argument("--compile", action="store_true", help="pays off after a few minutes")
    parser.add_argument("--decay", type=float, default=0.0, help="draws LoRA back to the backbone")
    parser.set_defaults(role=role)
    return parser


def allow_passes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--passes",
        nargs=2,
        action="append",
        default=[],
        metavar=("SET", "N"),
        help="through that set of examples in one epoch",
    )


def begin(args: argparse.Namespace) -> tuple[Path, Any]:
    """Seeds the run, and gives the backbone's folder and the examples."""
    random.seed(0)
    torch.manual_seed(0)
    backbone = args.backbone or fetch(ModelSpec.of(Pack(args.language), args.role))
    return backbone, read_examples(args.examples)


def read_examples(path: Path) -> Any:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return json.load(file)


def within(data: Any, longest: float) -> list[dict[str, Any]]:
    """The examples of `prepare` whose text has at most so many characters."""
    texts = data["texts"]
    return [e for e in data["examples"] if e["text"] is None or len(texts[e["text"]][1]) <= longest]


def shuffled_batches(examples: Sequence[Example], epochs: float, size: int) -> list[list[Example]]:
    count = int(len(examples) * epochs)
    order: list[Example] = []
    while len(order) < count:
        order += random.sample(examples, len(examples))
    return [order[start : start + size] for start in range(0, count, size)]


def mixed(
    examples: Sequence[Example],
    set_of: Callable[[Example], str],
    args: argparse.Namespace,
    usual: Mapping[str, float],
) -> list[Example]:
    """Each set as often as `--passes` says, or else `usual`, or else once an epoch."""
    sets = defaultdict(list)
    for example in examples:
        sets[set_of(example)].append(example)
    passes = {name: float(count) for name, count in args.passes}
    if unknown := passes.keys() - sets.keys():
        sys.exit(f"No set is called {min(unknown)}. There are: {', '.join(sorted(sets))}.")
    times = {name: args.epochs * passes.get(name, usual.get(name, 1.0)) for name in sorted(sets)}
    return [each for name in times for (each,) in shuffled_batches(sets[name], times[name], 1)]


def in_background(batches: Any, convert: Callable[[Any], Batch]) -> Iterable[Batch]:
    """A GPU would wait for the tokeniser; on a CPU the cores are better spent on the model."""
    workers = WORKERS if torch.cuda.is_available() else 0
    return DataLoader(batches, batch_size=None, collate_fn=convert, num_workers=workers)


def place(model: Adapted, args: argparse.Namespace) -> None:
    if args.start_from:
        model.load_adapter(args.start_from)
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    for layer in model.modules():
        if isinstance(layer, LowRank):
            layer.compress(to_int8=args.compile and model.device.type == "cpu")
    if args.compile:
        torch._dynamo.config.recompile_limit = VARIANTS
        model.compile_layers()


def fit(
    model: Adapted,
    batches: Iterable[Batch],
    steps: int,
    loss_of: Callable[[Batch], Tensor],
    args: argparse.Namespace,
) -> None:
    """The rate rises, then falls to zero at the last step or minute, whichever comes first."""
    tuned = [parameter for parameter in model.parameters() if parameter.requires_grad]
    ups = {layer.up for layer in model.modules() if isinstance(layer, LowRank)}
    groups = [
        {"params": [p for p in tuned if p in ups], "weight_decay": args.decay},
        {"params": [p for p in tuned if p not in ups], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    model.train()
    began = saved = time.monotonic()
    losses, reported = [], 0
    for step, batch in enumerate(batches, 1):
        now = time.monotonic()
        if step <= COMPILING_STEPS:
            began = now
        done = max(step / (steps + 1), (now - began) / (60 * args.minutes))
        if done >= 1:
            break
        for group in optimiser.param_groups:
            group["lr"] = args.rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        with autocast(model.device):
            loss = loss_of(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.detach())
        if int(done * REPORTS) > reported:
            mean = torch.stack(losses).mean()
            print(f"{step}/{steps} loss {mean:.3f} {now - began:.0f} s", file=sys.stderr)
            losses, reported = [], int(done * REPORTS)
        if now - saved > CHECKPOINT_SECONDS:
            model.save_adapter(args.adapter)
            saved = now
    model.save_adapter(args.adapter)
    model.eval()
