import json

import pytest

from tests.samples import LENDING_RULES

pytestmark = pytest.mark.process


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_from_files_to_a_published_bank(installation):
    (installation.folder / "规则.md").write_text(LENDING_RULES, "utf-8")
    (installation.folder / "常见.csv").write_text(
        "问题,答案\n几点开门？,九点。\n在哪里？,\n", "gbk"
    )
    ingested = installation.run("ingest", "library", "规则.md", "常见.csv", "--json")
    assert rows(ingested) == [
        {"file": "规则.md", "type": "document", "passages": 4},
        {"file": "常见.csv", "type": "faq", "pairs": 1},
    ]
    assert "常见.csv: row 3 was left out. The answer is missing." in ingested.stderr
    assert installation.run("generate", "library", "--publish").returncode == 0
    imported, *generated = rows(installation.run("export", "library", "--what", "bank"))
    assert (imported["question"], imported["similar"], imported["origin"]) == (
        "几点开门？",
        [],
        "import",
    )
    assert {(row["status"], row["document"]) for row in generated} == {("published", "规则.md")}


def test_write_questions_keeps_a_line_for_every_row(installation):
    row = {"title": "借阅规则", "context": "图书的借阅期限为三十日。"}
    given = [
        row | {"id": "a", "answers": [{"text": "三十日", "start": 8}]},
        row | {"id": "b", "answers": []},
        row | {"id": "c", "answers": [{"text": "九点", "start": 0}]},
    ]
    result = installation.run("write_questions", input="\n".join([*map(json.dumps, given), "{"]))
    written, unanswerable, *bad = rows(result)
    assert "期限" in written["question"]
    assert unanswerable == {"id": "b", "question": ""}
    assert [(row["id"], "error" in row) for row in bad] == [("c", True), (None, True)]
    assert result.returncode == 1
