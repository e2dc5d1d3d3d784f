"""The evaluation sets, and the arguments that every measurement on them takes."""

import argparse
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wenqu.answering.in_memory import MemoryLibrary
from wenqu.parsing import parse_document
from wenqu.training.corpus import read_rows

DOMAINS = ("overseas-chinese", "civil-engineering")
LANGUAGE = "zh"


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of evaluation sets")
    parser.add_argument("folder", type=Path, help="where to keep indexes and write predictions")
    return parser


def library_of(domain: str, data: Path, folder: Path) -> MemoryLibrary:
    return library_in(data / "domains" / domain / "documents", folder / f"{domain}.index", LANGUAGE)


def library_in(documents: Path, index: Path, language: str) -> MemoryLibrary:
    paths = sorted(documents.iterdir())
    parsed = {path.name: parse_document(path.read_bytes(), path.name, language) for path in paths}
    return MemoryLibrary(parsed, index, language)


def questions_of(domain: str, data: Path) -> list[dict[str, Any]]:
    return read_rows(data / "domains" / domain / "questions.dev.jsonl")


def holds_answer(text: str, gold: Mapping[str, Any]) -> bool:
    """The text has the answer and most of the evidence around it; table evidence is reworded."""
    text = _squeezed(text)
    evidence = set(re.findall(r"[\u4e00-\u9fff]", gold["evidence"]))
    has = all if gold.get("all_of") else any
    wanted = gold.get("all_of") or gold["answers"]
    return has(_squeezed(a) in text for a in wanted) and len(evidence & set(text)) >= 0.6 * len(
        evidence
    )


def write_rows(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())
