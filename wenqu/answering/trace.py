"""Why the bot said what it said. It is for the log; askers never see it."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Considered:
    """A passage that was read. `scores` are the search's and the reader's; `odds` weighs them."""

    passage: int
    document: str
    clause: str
    short_answer: str
    kind: str
    odds: float
    scores: Mapping[str, float]


@dataclass(frozen=True)
class Trace:
    """`origin` is bank, graph, documents or smalltalk; `wording` is generator, llm or quoted.

    `check` is why the evidence was quoted: list, clause, unsure, or the `Fault` that was found.
    `steps` has the milliseconds of each step that ran, in order.
    """

    origin: str = ""
    wording: str = ""
    check: str = ""
    candidates: tuple[Considered, ...] = ()
    steps: Mapping[str, float] = field(default_factory=dict)


class Stopwatch:
    def __init__(self) -> None:
        self.steps: dict[str, float] = {}

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        elapsed = 1000 * (time.perf_counter() - began)
        self.steps[name] = round(self.steps.get(name, 0.0) + elapsed, 1)
