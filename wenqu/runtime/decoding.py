"""Running the writer a step at a time, with the keys and values of earlier steps kept."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from wenqu.runtime.logits import NEVER
from wenqu.runtime.model import Model, on_all_cores

Result = TypeVar("Result")


@dataclass(frozen=True)
class Step:
    """New tokens. `sees` has a row for each, and a column for every token, these included."""

    tokens: Sequence[int]
    types: Sequence[int]
    positions: Sequence[int]
    sees: np.ndarray


# For each new token: its word logits and, if the model can copy, its pointer query and key.
Outputs = tuple[np.ndarray, ...]
Search = Generator[Step, Outputs, Result]


def run_on_cpu(model: Model, searches: Sequence[Search[Result]]) -> list[Result]:
    return on_all_cores(lambda search: _run(model, search), searches)


def _run(model: Model, search: Search[Result]) -> Result:
    slots = [slot for slot in model.session.get_inputs() if slot.name.startswith("past")]
    past = [np.empty((1, slot.shape[1], 0, slot.shape[3]), np.float32) for slot in slots]
    step = next(search)
    while True:
        inputs = {
            "tokens": np.array([step.tokens], np.int64),
            "types": np.array([step.types], np.int64),
            "positions": np.array([step.positions], np.int64),
            "mask": np.where(step.sees, np.float32(0), np.float32(NEVER))[None, None],
        }
        cache = {slot.name: kept for slot, kept in zip(slots, past, strict=True)}
        words, pointer, *past = model.session.run(None, inputs | cache)
        try:
            step = search.send((words[0], pointer[0]))
        except StopIteration as end:
            result: Result = end.value
            return result


def padded(
    steps: dict[int, Step], columns: list[list[int]], cached: int
) -> tuple[np.ndarray, np.ndarray, list[list[int]]]:
    """Also `columns` with the new tokens' places. Padding sees the first token, to stay finite."""
    columns = [list(own) for own in columns]
    width = max(len(step.tokens) for step in steps.values())
    inputs = np.zeros((3, len(columns), width), np.int64)
    sees = np.zeros((len(columns), width, cached + width), bool)
    sees[:, :, 0] = True
    for number, step in steps.items():
        count = len(step.tokens)
        columns[number] += range(cached, cached + count)
        inputs[:, number, :count] = step.tokens, step.types, step.positions
        sees[number][:count, columns[number]] = step.sees
    return inputs, sees, columns
