"""Real text in the shapes that editors upload, cut to a size."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from wenqu.training.corpus import read_rows


@cache
def rows_of(data: Path, name: str) -> list[dict[str, Any]]:
    return read_rows(data / f"{name}.jsonl.gz")


def sheet(head: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([head, *rows])
    return text.getvalue().encode()


def lines(rows: Iterable[object]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def pairs(data: Path, count: int) -> list[tuple[str, str]]:
    """Each on another article, so that no two questions are alike, as far as the articles go."""
    rows = rows_of(data, "reading/cmrc2018.dev")
    spread = [row for start in range(4) for row in rows[start::4]]
    return list({row["question"]: row["answers"][0]["text"] for row in spread}.items())[:count]


def faq_file(data: Path, count: int) -> bytes:
    return sheet(["问题", "答案"], pairs(data, count))


def triples(data: Path, count: int) -> list[dict[str, Any]]:
    """Each with a question. Those past the first 11,869 were trained on, and are never asked."""
    names = "kgclue.dev", "nlpcc2016.test", "kgclue.train"
    return [row for name in names for row in rows_of(data, f"triples/{name}")][:count]


def triple_file(data: Path, count: int) -> bytes:
    rows = ([row["subject"], row["relation"], row["object"]] for row in triples(data, count))
    return sheet(["主语", "关系", "宾语"], rows)


def regulation(data: Path, clauses: int) -> bytes:
    texts = dict.fromkeys(row["context"] for row in rows_of(data, "clauses/clauses.dev"))
    return "\n\n".join(["# 条文选编", *list(texts)[:clauses]]).encode()


def riddle_file(data: Path, count: int) -> bytes:
    rows = rows_of(data, "riddles/lantern-zh")[:count]
    return sheet(
        ["riddle", "hint", "answer"], ([r["riddle"], r["hint"], r["answer"]] for r in rows)
    )
