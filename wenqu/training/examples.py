"""The file of examples that `fit_scorer` and `fit_encoder` read."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wenqu.packs import Pack
from wenqu.reading.windows import KINDS, Task
from wenqu.text.normalise import fold, folded_span
from wenqu.training.corpus import Clause


class Examples:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._texts: dict[Clause, int] = {}
        self._examples: list[dict[str, Any]] = []

    def add(
        self,
        task: Task,
        question: str,
        right: Clause | None,
        wrong: Iterable[Clause] = (),
        span: tuple[int, int] | None = None,
        kind: str = KINDS[0],
    ) -> None:
        example: dict[str, Any] = {
            "task": task,
            "question": fold(question, self._pack),
            "text": self._number(right) if right else None,
            "negatives": [self._number(clause) for clause in wrong],
        }
        if right and span:
            example["span"] = folded_span(right.text, span, self._pack)
            example["kind"] = kind if kind in KINDS else KINDS[0]
        if right or example["negatives"]:
            self._examples.append(example)

    def save(self, path: Path) -> None:
        texts = [(fold(c.title, self._pack), fold(c.text, self._pack)) for c in self._texts]
        save_json({"texts": texts, "examples": self._examples}, path)

    def _number(self, clause: Clause) -> int:
        return self._texts.setdefault(clause, len(self._texts))


def save_json(value: object, path: Path) -> None:
    path.write_bytes(gzip.compress(json.dumps(value, ensure_ascii=False).encode(), 6))
