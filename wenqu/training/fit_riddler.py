"""Trains the riddler: four solvers on one adapter, which all read the same pass.

`choice` and `binary` judge the candidates in the branches. `masked` fills the blanks and `reread`
offers other characters for those of the riddle; both score any word by its characters, so they
learn against every word that riddles of the same route have offered.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, layer_norm
from transformers import BertForMaskedLM

from wenqu.riddles.dictionary import HAN
from wenqu.riddles.layout import BLANKS, Arranger, Layout, Tie, blank_shares
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.puzzle import Puzzle
from wenqu.runtime.backbone import load_tokenizer
from wenqu.runtime.logits import NEVER
from wenqu.training import loop
from wenqu.training.low_rank import LowRank, precision
from wenqu.training.riddle_examples import PACK, Row
from wenqu.training.tuned_bert import Tokens, TunedBert

RANK = 16
SMOOTHING = 0.1
BRANCHES, GLOSSED_BRANCHES = 7, 5
# Standardised logits, times this, are about log odds.
SHARPNESS = 3.0
BY_CHARACTERS = 0.25  # the weight of each of the two losses against all words


@dataclass(frozen=True)
class Case:
    """The first branch is the answer, which is also number `answer` in its route's pool."""

    layout: Layout
    route: str
    answer: int


class Riddler(TunedBert):
    def __init__(self, backbone: Path, tokenizer: Tokenizer) -> None:
        super().__init__(backbone, RANK, max(Tie) + 1)
        predictions = BertForMaskedLM.from_pretrained(backbone).cls.predictions
        transform = predictions.transform.requires_grad_(False)
        transform.dense = LowRank(transform.dense, RANK)
        self.cls = nn.ModuleDict({"predictions": nn.ModuleDict({"transform": transform})})
        known = sorted((n, c) for c, n in tokenizer.get_vocab().items() if HAN.fullmatch(c))
        self.columns = {character: column for column, (_, character) in enumerate(known)}
        self.kept = torch.tensor([number for number, _ in known])
        bias = torch.full_like(predictions.bias.data, NEVER)
        bias[self.kept] = predictions.bias.data[self.kept]
        self.head["words"] = nn.ParameterDict({"bias": nn.Parameter(bias, requires_grad=False)})
        self.head.update({name: nn.Linear(self.size, 1) for name in ("choice", "binary")})
        self._frozen |= {f"cls.{k}" for k, v in self.cls.named_parameters() if not v.requires_grad}
        self._words = self.embeddings.word_embeddings.weight[self.kept].to(precision())
        self._pools: dict[str, Tensor] = {}

    def add_pool(self, route: str, words: Sequence[str]) -> None:
        """A sparse matrix that averages each blank's scores over each word's characters."""
        places, values = [], []
        for number, word in enumerate(words):
            for character, shares in zip(word, blank_shares(len(word)), strict=True):
                for blank in range(BLANKS) if character in self.columns else ():
                    places.append((number, blank * len(self.columns) + self.columns[character]))
                    values.append(shares[blank] / len(word))
        size = len(words), BLANKS * len(self.columns)
        entries = self.tensor(places).T, self.tensor(values).float()
        pool = torch.sparse_coo_tensor(*entries, size, check_invariants=True)
        self._pools[route] = pool.coalesce()

    def loss(self, cases: Sequence[Case]) -> Tensor:
        layouts = [case.layout for case in cases]
        flat, starts = self.states(
            [Tokens(c.tokens, c.types, positions=c.positions, branches=c.branches) for c in layouts]
        )
        judged = self._judging(flat, starts, layouts)
        return judged + BY_CHARACTERS * self._spelling(flat, starts, cases)

    def _judging(self, flat: Tensor, starts: np.ndarray, layouts: Sequence[Layout]) -> Tensor:
        choice, binary = (self.head[name](flat).float()[:, 0] for name in ("choice", "binary"))
        losses = []
        for start, layout in zip(starts, layouts, strict=True):
            among = choice[self.tensor([start + word.start - 1 for word in layout.words])]
            alone = torch.stack(
                [binary[start + w.start : start + w.stop].mean() for w in layout.words]
            )
            right = self.tensor([1.0] + [0.0] * (len(alone) - 1)).float()
            losses.append(
                cross_entropy(among, right, label_smoothing=SMOOTHING)
                + binary_cross_entropy_with_logits(alone, right)
            )
        return torch.stack(losses).mean()

    def _spelling(self, flat: Tensor, starts: np.ndarray, cases: Sequence[Case]) -> Tensor:
        read = [[*case.layout.text, *case.layout.blanks] for case in cases]
        rows = np.concatenate(
            [start + np.array(own) for start, own in zip(starts, read, strict=True)]
        )
        tokens = [case.layout.tokens[i] for case, own in zip(cases, read, strict=True) for i in own]
        kept = self.kept.to(self.device)
        hidden = self.cls["predictions"]["transform"](flat[self.tensor(rows)])
        logits = (hidden @ self._words.to(self.device).T).float() + self.head["words"]["bias"][kept]
        scores = layer_norm(logits, logits.shape[-1:]) * (self.tensor(tokens)[:, None] != kept)
        losses = []
        for case, own in zip(cases, scores.split([len(own) for own in read]), strict=True):
            reread = own[:-BLANKS].amax(0).repeat(BLANKS)
            both = torch.stack([own[-BLANKS:].flatten(), reread], 1)
            with torch.autocast(self.device.type, enabled=False):
                words = SHARPNESS * torch.sparse.mm(self._pools[case.route], both)
            losses.append((words.logsumexp(0) - words[case.answer]).sum())
        return torch.stack(losses).mean()


class Caser:
    """Wrong choices are topped up with other riddles' answers, drawn as often as they are right,
    so that having been an answer in training tells the model nothing."""

    def __init__(self, rows: Sequence[Row], tokenizer: Tokenizer, glossed: float) -> None:
        self._tokenizer, self._glossed, self._lexicon = tokenizer, glossed, load_lexicon(PACK)
        self._answers: dict[object, list[str]] = {}
        self.pools: dict[str, dict[str, int]] = {}
        for row in rows:
            puzzle = Puzzle.read(row.riddle, row.hint, PACK)
            self._answers.setdefault((puzzle.route, puzzle.hint.kinds), []).append(row.answer)
            self._answers.setdefault(puzzle.route, []).append(row.answer)
            pool = self.pools.setdefault(puzzle.route, {})
            for word in (row.answer, *row.others):
                pool.setdefault(word, len(pool))

    def __call__(self, batch: Sequence[Row]) -> list[Case]:
        return [self._case(row) for row in batch]

    def _case(self, row: Row) -> Case:
        puzzle = Puzzle.read(row.riddle, row.hint, PACK)
        glossed = puzzle.route == "thing" and random.random() < self._glossed
        others = random.sample(row.others, min(len(row.others), 2 if glossed else 4))
        alike = random.choices(self._answers[puzzle.route, puzzle.hint.kinds], k=6)
        drawn = [row.answer, *others, *alike, *random.choices(self._answers[puzzle.route], k=3)]
        distinct: dict[str, str] = {}
        for word in drawn:
            distinct.setdefault(self._lexicon.usual_name(word), word)
        words = [*distinct.values()][: GLOSSED_BRANCHES if glossed else BRANCHES]
        candidates = [(word, self._lexicon.gloss(word) if glossed else "") for word in words]
        layout = Arranger(puzzle, self._tokenizer).arrange(candidates)
        return Case(layout, puzzle.route, self.pools[puzzle.route][row.answer])


def main() -> None:
    parser = loop.options("riddler", epochs=2, batch=16, rate=6e-4)
    parser.add_argument("--glossed", type=float, default=0, help="share shown with descriptions")
    parser.add_argument("--skip", type=int, default=0, help="batches that an earlier run has seen")
    args = parser.parse_args()
    backbone, data = loop.begin(args)
    rows, tokenizer = [Row(**row) for row in data], load_tokenizer(backbone)
    caser, model = Caser(rows, tokenizer, args.glossed), Riddler(backbone, tokenizer)
    loop.place(model, args)
    for route, pool in caser.pools.items():
        model.add_pool(route, list(pool))
    batches = loop.shuffled_batches(rows, args.epochs, args.batch)[args.skip :]
    loop.fit(model, loop.in_background(batches, caser), len(batches), model.loss, args)


if __name__ == "__main__":
    main()
