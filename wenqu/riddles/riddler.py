"""Running the riddler adapter."""

from collections.abc import Sequence

import numpy as np

from wenqu.riddles.layout import Layout
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.reading import Reading
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.logits import NEVER, writable
from wenqu.runtime.model import load_model


class Riddler:
    def __init__(self, spec: ModelSpec) -> None:
        self.model = load_model(spec)
        kept = writable(self.model.heads["words.bias"])
        self.columns = {self.model.tokenizer.id_to_token(n): i for i, n in enumerate(kept)}

    def read(self, puzzle: Puzzle, words: Sequence[str]) -> Reading:
        return Reading(puzzle, self, words)

    def run(self, layout: Layout, read: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """Every token's state, and each character's logit at the tokens in `read`."""
        inputs = {
            "tokens": np.array([layout.tokens], np.int64),
            "types": np.array([layout.types], np.int64),
            "positions": np.array([layout.positions], np.int64),
            "mask": np.where(layout.sees(), 0, NEVER).astype(np.float32)[None, None],
            "read": np.array(read, np.float32),
        }
        states, logits = self.model.session.run(None, inputs)
        return states[0], logits[0]
