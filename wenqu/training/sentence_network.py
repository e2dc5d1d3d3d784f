"""KEAG's decoder, on top of the reader's frozen states. It ships as the two halves' ONNX graphs."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from wenqu.sentences.evidence import FACTS
from wenqu.sentences.generator import HIDDEN
from wenqu.sentences.progress import COVERAGE, CUES
from wenqu.sentences.source import CHARACTERS, MARKS, Origin

BACKBONE, WIDTH, LETTER, KEY = 768, 192, 32, 96
NEVER = -1e4
DROPOUT = 0.15


@dataclass(frozen=True)
class Parts:
    """Each can be left out, for the ablations."""

    selector: bool = True
    coverage: bool = True


def _at(memory: Tensor, slots: Tensor) -> Tensor:
    return memory.gather(1, slots[..., None].expand(-1, -1, memory.shape[2]))


class Encoder(nn.Module):
    def __init__(self, relations: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(CHARACTERS, LETTER)
        self.states = nn.Linear(BACKBONE, WIDTH)
        self.marks = nn.Linear(LETTER + MARKS, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.along = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.ends = nn.Linear(2 * WIDTH, WIDTH)
        self.relation, self.rank = nn.Embedding(relations + 1, WIDTH), nn.Embedding(6, WIDTH)
        self.keys = nn.Linear(WIDTH, 2 * KEY)
        self.drop = nn.Dropout(DROPOUT)
        nn.init.normal_(self.letters.weight, std=0.3)

    def forward(self, states: Tensor, characters: Tensor, marks: Tensor, facts: Tensor) -> Tensor:
        """For each slot, its memory and then its two keys."""
        own = self.marks(torch.cat([self.letters(characters), 3 * marks], 2))
        x = self.drop(self.norm(self.states(states) + own)).float()
        x = x + 2 * self.along(x)[0]
        ends = self.ends(torch.cat([_at(x, facts[..., 0]), _at(x, facts[..., 1])], 2))
        known = ends + self.relation(facts[..., 2]) + self.rank(facts[..., 3])
        memory = torch.cat([known, x[:, FACTS:]], 1)
        return torch.cat([memory, self.keys(memory)], 2)


class Decoder(nn.Module):
    def __init__(self, words: int, parts: Parts) -> None:
        super().__init__()
        self.parts = parts
        self.letters = nn.Embedding(CHARACTERS, LETTER)
        self.origin, self.said = nn.Embedding(5, HIDDEN), nn.Embedding(3, HIDDEN)
        self.read = nn.Linear(2 * WIDTH + LETTER, HIDDEN)
        self.along = nn.LSTM(HIDDEN, HIDDEN, batch_first=True)
        self.glimpse, self.pointer = nn.Linear(HIDDEN, KEY + CUES), nn.Linear(HIDDEN, KEY + CUES)
        self.mix = nn.Linear(2 * HIDDEN + 2 * WIDTH, HIDDEN)
        self.words, self.selector = nn.Linear(HIDDEN, words), nn.Linear(HIDDEN, len(Origin))
        self.drop = nn.Dropout(DROPOUT)
        for table in (self.letters, self.origin, self.said):
            nn.init.normal_(table.weight, std=0.3)

    def forward(
        self, encoded: Tensor, origins: Tensor, last: Tensor, cues: Tensor, state: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Log-probabilities of each origin, and of each choice within its origin; the new state."""
        memory, looks, points = encoded.split([WIDTH, KEY, KEY], 2)
        if not self.parts.coverage:
            cues = torch.cat([0 * cues[..., COVERAGE], cues[..., COVERAGE.stop :]], 3)
        slot, slots = last[..., 0], origins[:, None, : memory.shape[1]]
        around = [_at(memory, slot), _at(memory, (slot + 1) % memory.shape[1])]
        x = self.read(torch.cat([*around, self.letters(last[..., 1])], 2))
        x = self.drop(x + self.origin(last[..., 2]) + self.said(last[..., 3])).float()
        # Training goes along sentences. The exported graph takes one step for several hypotheses.
        turn = (0, 0) if self.training else (0, 1)
        hidden, new = self.along(x.transpose(*turn), (state[:1], state[1:]))
        hidden = hidden.transpose(*turn)
        seen = self._scores(self.glimpse(hidden), looks, cues).masked_fill(slots < 0, NEVER)
        context = [seen[..., FACTS:].softmax(2) @ memory[:, FACTS:]]
        context += [
            seen[..., :FACTS].softmax(2) @ (memory * (slots >= 0).transpose(1, 2))[:, :FACTS]
        ]
        mixed = self.drop(torch.relu(self.mix(torch.cat([hidden, x, *context], 2))) + hidden)
        scores = torch.cat([self._scores(self.pointer(mixed), points, cues), self.words(mixed)], 2)
        scores = scores.float().masked_fill(origins[:, None] < 0, NEVER)
        totals = torch.stack(
            [scores.masked_fill(origins[:, None] != o, NEVER).logsumexp(2) for o in range(4)], 2
        )
        within = scores - totals.gather(2, origins.clamp(min=0)[:, None].expand_as(scores))
        selected = totals + self.selector(mixed) if self.parts.selector else totals
        return selected.log_softmax(2), within, torch.cat(new)

    def _scores(self, query: Tensor, keys: Tensor, cues: Tensor) -> Tensor:
        weights = 3 * query[..., KEY:, None]
        return query[..., :KEY] @ keys.transpose(1, 2) / KEY**0.5 + (cues @ weights)[..., 0]
