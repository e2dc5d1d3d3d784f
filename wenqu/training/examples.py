"""The file of examples that `fit_scorer` and `fit_encoder` read."""

import gzip
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from wenqu.packs import Pack
from wenqu.reading.letter_case import as_read
from wenqu.reading.windows import KINDS, Task
from wenqu.text.normalise import fold, folded_span
from wenqu.training.corpus import Clause


class Examples:
    def __init__(self, pack: Pack, spell: Callable[[str, Pack], str] = as_read) -> None:
        """`spell` gives a passage as its model will see it."""
        self._pack, self._spell = pack, spell
        self._texts: dict[tuple[str, str], int] = {}
        self._examples: list[dict[str, Any]] = []

    def add(
        self,
        task: Task,
        question: str,
        right: Clause | None,
        wrong: Iterable[Clause] = (),
        span: tuple[int, int] | None = None,
        kind: str = KINDS[0],
        set_: str = "",
    ) -> None:
        """`set_` is a name by which a run may choose how often to pass through it."""
        example: dict[str, Any] = {
            "task": task,
            "question": fold(question, self._pack),
            "text": self._number(right, task) if right else None,
            "negatives": [self._number(clause, task) for clause in wrong],
        }
        if set_:
            example["set"] = set_
        if right and span:
            example["span"] = folded_span(right.text, span, self._pack)
            example["kind"] = kind if kind in KINDS else KINDS[0]
        if right or example["negatives"]:
            self._examples.append(example)

    def save(self, path: Path) -> None:
        save_json({"texts": list(self._texts), "examples": self._examples}, path)

    def _number(self, clause: Clause, task: Task) -> int:
        spell = self._spell if task in (Task.READ, Task.PROPOSE) else fold
        shown = spell(clause.context, self._pack), spell(clause.text, self._pack)
        return self._texts.setdefault(shown, len(self._texts))


def save_json(value: object, path: Path) -> None:
    path.write_bytes(gzip.compress(json.dumps(value, ensure_ascii=False).encode(), 6))
