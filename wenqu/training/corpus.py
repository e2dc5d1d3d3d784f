"""Unlabelled clauses to train on: the public corpus, less everything that is measured on."""

import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

CLAUSE_START = re.compile(r"第[零一二三四五六七八九十百]+条|[A-Z\d]+\.\d+\.\d+")
# These sources are the evaluation documents themselves, or sentences taken from them.
MEASURED_SOURCES = re.compile(
    r"SL677|GB50009|GB55001|GB50016|GB50352|住宅项目|auto-rule-transform"
    r"|:(建筑法|建设工程(质量|安全生产|勘察设计|抗震)管理条例|民用建筑节能条例)"
)
CAPTION_END = "｜"
SHINGLE = 12
LONGEST_JOIN = 400


@dataclass(frozen=True)
class Clause:
    title: str
    text: str
    heading: str = ""

    @property
    def context(self) -> str:
        return f"{self.title} {self.heading}".strip()

    @property
    def is_row(self) -> bool:
        """Only a table's row has a bar, of either width, after its caption."""
        return CAPTION_END in self.text or " | " in self.text

    @property
    def key(self) -> str:
        """Labels name a public clause by this digest, so that its text is never committed."""
        return hashlib.sha1(self.text.encode()).hexdigest()[:10]


def read_rows(path: Path) -> list[dict[str, Any]]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def shingles(text: str) -> set[str]:
    letters = re.sub(r"\W", "", text)
    return {letters[i : i + SHINGLE] for i in range(len(letters) - SHINGLE + 1)}


class Measured:
    """Tells text that repeats an evaluation document: local laws copy national ones at length."""

    def __init__(self, data: Path) -> None:
        texts = [path.read_text("utf-8") for path in data.glob("domains/*/documents/*")]
        rows = [row for path in data.glob("clauses/*.dev.jsonl.gz") for row in read_rows(path)]
        self.titles = {row["title"] for row in rows}
        self.shingles = set().union(*map(shingles, texts + [row["context"] for row in rows]))

    def __contains__(self, clause: Clause) -> bool:
        own = shingles(clause.text)
        return clause.title in self.titles or len(own & self.shingles) > 0.4 * len(own)


def read_corpus(data: Path) -> list[Clause]:
    rows = read_rows(data / "domains/civil-engineering/corpus.jsonl.gz")
    measured = Measured(data)
    clauses = [
        Clause(_title(source), text)
        for source, group in groupby(rows, key=lambda row: row["source"])
        if not MEASURED_SOURCES.search(source)
        for text in _join([row["text"] for row in group], is_law="Laws:" in source)
    ]
    return [clause for clause in clauses if clause not in measured]


def _title(source: str) -> str:
    if source.endswith("JTG-3362"):
        return "JTG 3362 公路钢筋混凝土及预应力混凝土桥涵设计规范"
    return re.sub(r"\([\d-]+\)$", "", source.split(":")[-1]).replace("_", " ")


def _join(lines: list[str], is_law: bool) -> Iterator[str]:
    """The corpus has a paragraph a line; a clause is its numbered line and those that follow."""
    text = ""
    for line in lines:
        if text and (CLAUSE_START.match(line) or (not is_law and len(text + line) > LONGEST_JOIN)):
            yield text
            text = ""
        text = f"{text}\n{line}" if text else line
    yield text
