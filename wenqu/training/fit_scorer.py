"""Trains the scorer: to rank and read passages, to match questions, to propose what to ask.

An example is a question, the text that answers it (if any) and texts that don't. Texts are
numbers into one shared list of (context, text).
"""

import argparse
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, kl_div

from wenqu.packs import Pack
from wenqu.reading.windows import KINDS, MAX_TOKENS, TYPES_PER_TASK, Task, Window, windows
from wenqu.runtime.backbone import ModelSpec, fetch_tokenizer, load_tokenizer, merged_weights
from wenqu.training import loop
from wenqu.training.tuned_bert import Tokens, TunedBert

RANK = 16
PAIRING_SIZE = 32
NEVER = -1e4
RANGED_EXAMPLES = 32
# The set of questions on passages that have no title, as SQuAD's have none.
OPEN = "open"
# What softens the teacher's spans, and the weight of its logits as they are.
TEMPERATURE, LOGIT_WEIGHT = 2.0, 0.1
# The logit that a SQuAD 2 reader gives to no answer when it is in two minds.
NO_ANSWER = 3.0


@dataclass(frozen=True)
class Case:
    """A window with what the heads should say of it. Place 0, [CLS], stands for no span."""

    group: int
    task: Task
    window: Window
    right: bool = False
    span: tuple[int, int] = (0, 0)
    kind: int = -100  # cross_entropy's mark for "ignore"
    is_open: bool = False

    @property
    def tokens(self) -> Tokens:
        return Tokens(self.window.tokens, self.window.types)


class Scorer(TunedBert):
    def __init__(self, backbone: Path, rank: int = RANK, layers: int = 0) -> None:
        super().__init__(backbone, rank, len(Task) * TYPES_PER_TASK, layers)
        sizes = {"score": len(Task), "kind": len(KINDS), "span": 2, "pairing": 2 * PAIRING_SIZE}
        self.head.update({name: nn.Linear(self.size, size) for name, size in sizes.items()})
        stock = merged_weights(backbone, None)
        if "qa_outputs.weight" in stock:  # the backbone is a reader already
            parts = {part: torch.tensor(stock[f"qa_outputs.{part}"]) for part in ("weight", "bias")}
            self.head["span"].load_state_dict(parts)
            # What it says of "no answer" is a start for the score.
            for part, value in parts.items():
                self.head["score"].get_parameter(part).data[Task.READ] = -value.mean(0)
            self.head["score"].get_parameter("bias").data[Task.READ] += NO_ANSWER

    def loss(self, cases: Sequence[Case], teacher: "Scorer | None" = None) -> Tensor:
        flat, starts = self.states([case.tokens for case in cases])
        first = flat[self.tensor(starts)]
        tasks = self.tensor([case.task for case in cases])
        scores = self.head["score"](first).float().gather(1, tasks[:, None])[:, 0]
        kinds = self.tensor([case.kind for case in cases])
        kind = cross_entropy(self.head["kind"](first).float(), kinds, reduction="sum")
        total = self._ranking(scores, cases) + kind + self._spans(flat, starts, cases)
        if teacher and (taught := [n for n, case in enumerate(cases) if case.is_open]):
            total = total + self._straying(
                flat, starts[taught], [cases[n] for n in taught], teacher
            )
        return total / (cases[-1].group + 1)

    def _straying(
        self, flat: Tensor, starts: np.ndarray, cases: Sequence[Case], teacher: "Scorer"
    ) -> Tensor:
        """The other tasks wear away what the backbone knew of spans, unless it is held to that."""
        own, real = self._edges(flat, starts, cases)
        with torch.no_grad():
            wanted, _ = teacher._edges(*teacher.states([case.tokens for case in cases]), cases)
        ours, theirs = (
            (each.masked_fill(~real, NEVER) / TEMPERATURE).log_softmax(1) for each in (own, wanted)
        )
        apart = kl_div(ours, theirs, reduction="sum", log_target=True) * TEMPERATURE**2
        squares = ((own - wanted).square() * real / real.sum(1, keepdim=True)).sum()
        return (apart + LOGIT_WEIGHT * squares) / 2

    def _edges(
        self, flat: Tensor, starts: np.ndarray, cases: Sequence[Case]
    ) -> tuple[Tensor, Tensor]:
        """The logits of each token of the text, less their mean, and which places are real."""
        firsts = starts + [case.window.text.start for case in cases]
        lengths = np.array([len(case.window.offsets) for case in cases])
        rows, real = self.spread(self.head["span"](flat).float(), firsts, lengths)
        real = real[..., None]
        return rows - (rows * real).sum(1, keepdim=True) / real.sum(1, keepdim=True), real

    def _ranking(self, scores: Tensor, cases: Sequence[Case]) -> Tensor:
        """Each text is judged alone, so that scores are odds, and against its rivals."""
        right = self.tensor([case.right for case in cases])
        groups = np.array([case.group for case in cases])
        answered = np.array([case.group for case in cases if case.right], np.int64)
        rivals = self.tensor(answered[:, None] == groups)
        among = scores.expand_as(rivals).masked_fill(~rivals, NEVER).logsumexp(1).sum()
        alone = binary_cross_entropy_with_logits(scores, right.float(), reduction="sum")
        return alone + among - (scores * right).sum()

    def _spans(self, flat: Tensor, starts: np.ndarray, cases: Sequence[Case]) -> Tensor:
        lengths = np.array([len(case.window.tokens) for case in cases])
        both = torch.cat([self.head["span"](flat), self.head["pairing"](flat)], -1).float()
        rows, real = self.spread(both, starts, lengths)
        begins, ends, asks, offers = rows.split([1, 1, PAIRING_SIZE, PAIRING_SIZE], -1)
        wanted = self.tensor([case.span for case in cases])
        # A passage has many answers worth proposing, so there an end depends on its start.
        proposing = self.tensor([case.task is Task.PROPOSE for case in cases])
        ask = asks[torch.arange(len(cases), device=self.device), wanted[:, 0]]
        paired = (offers * ask[:, None]).mean(-1, keepdim=True) * proposing[:, None, None]
        logits = torch.cat([begins, ends + paired], -1).masked_fill(~real[..., None], NEVER)
        weights = [0 if c.task is Task.MATCH else 1 if c.right else 0.1 for c in cases]
        return (
            cross_entropy(logits, wanted, reduction="none").mean(1) * self.tensor(weights)
        ).sum()


@dataclass(frozen=True)
class Caser:
    tokenizer: Tokenizer
    texts: Sequence[tuple[str, str]]
    negatives: int
    size: int

    def __call__(self, batch: Sequence[dict[str, Any]]) -> list[Case]:
        return [case for group, example in enumerate(batch) for case in self._cases(group, example)]

    def set_of(self, example: dict[str, Any]) -> str:
        """Its own if it names one, or its task or, for reading, its kind."""
        if "set" in example:
            return str(example["set"])
        if example["task"] != Task.READ:
            return Task(example["task"]).name.lower()
        if example["text"] is None:
            return "none"
        return str(example["kind"]) if self.texts[example["text"]][0] else OPEN

    def _cases(self, group: int, example: dict[str, Any]) -> list[Case]:
        task = Task(example["task"])

        def cut(text: int) -> list[Window]:
            return windows(self.tokenizer, task, example["question"], *self.texts[text], self.size)

        # Negatives are listed hardest first, and the harder are drawn more often.
        order = sorted(
            enumerate(example["negatives"]), key=lambda n: (n[0] + 1) * random.expovariate(1)
        )
        chosen = [text for _, text in order[: self.negatives]]
        cases = [Case(group, task, max(cut(text), key=_shared)) for text in chosen]
        if example["text"] is None:
            return cases
        if not example.get("span"):
            return [*cases, Case(group, task, cut(example["text"])[0], True)]
        kind = KINDS.index(example["kind"])
        places = ((w, _token_span(w, example["span"])) for w in cut(example["text"]))
        is_open = self.set_of(example) == OPEN
        right = [Case(group, task, w, True, span, kind, is_open) for w, span in places if span]
        return cases + sorted(right, key=lambda case: _shared(case.window))[-1:]


def _shared(window: Window) -> int:
    """Grows with how much of the question the window repeats."""
    return sum(window.types[: window.text.start])


def _token_span(window: Window, span: Sequence[int]) -> tuple[int, int] | None:
    if not window.offsets or span[0] < window.offsets[0][0] or span[1] > window.offsets[-1][1]:
        return None
    inside = [i for i, (a, b) in enumerate(window.offsets) if a < span[1] and b > span[0]]
    return (window.text.start + inside[0], window.text.start + inside[-1]) if inside else None


def main() -> None:
    parser = loop.options("scorer", epochs=3, batch=64, rate=1e-3)
    parser.add_argument("--negatives", type=int, default=3, help="shown with each question")
    parser.add_argument("--window", type=int, default=MAX_TOKENS, help="its length in tokens")
    parser.add_argument("--rank", type=int, default=RANK)
    parser.add_argument("--longest", type=float, default=math.inf, help="passage, in characters")
    parser.add_argument("--distil", action="store_true", help="keep to a reader backbone's spans")
    loop.allow_passes(parser)
    args = parser.parse_args()
    backbone, data = loop.begin(args)
    model = Scorer(backbone, args.rank)
    loop.place(model, args)
    teacher = Scorer(backbone, args.rank) if args.distil else None
    if teacher:
        loop.place(teacher.eval(), argparse.Namespace(start_from=None, compile=args.compile))
    spec = ModelSpec.of(Pack(args.language), "scorer")
    tokenizer = load_tokenizer(args.backbone or fetch_tokenizer(spec))
    caser = Caser(tokenizer, data["texts"], args.negatives, args.window)
    examples = loop.within(data, args.longest)
    batches = loop.shuffled_batches(loop.mixed(examples, caser.set_of, args, {}), 1, args.batch)
    loss = partial(model.loss, teacher=teacher)
    loop.fit(model, loop.in_background(batches, caser), len(batches), loss, args)
    cases = caser(random.sample(examples, min(len(examples), RANGED_EXAMPLES)))
    model.save_adapter(args.adapter, model.ranges([case.tokens for case in cases]))


if __name__ == "__main__":
    main()
