"""A language is a folder beside this file: adapters, word lists, patterns and thresholds."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Pack:
    language: str

    @property
    def folder(self) -> Path:
        return FOLDER / self.language

    def rules(self, topic: str) -> dict[str, Any]:
        """The contents of the pack's `<topic>.toml`."""
        return _read(FOLDER, self.language, topic)


def languages() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/models.toml"))


@cache
def _read(folder: Path, language: str, topic: str) -> dict[str, Any]:
    """Asked for thousands of times a second, so even the path is made only once."""
    return tomllib.loads((folder / language / f"{topic}.toml").read_text("utf-8"))
