import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.installation import installed
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION, PARKING_RULES, UNANSWERABLE

pytestmark = pytest.mark.process


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """An installation whose first command was `ingest`."""
    folder = tmp_path_factory.mktemp("commands")
    (folder / "rules/more").mkdir(parents=True)
    (folder / "rules/借阅.md").write_text(LENDING_RULES, "utf-8")
    (folder / "rules/more/停车.txt").write_text(PARKING_RULES, "gbk")
    (folder / "rules/.hidden.md").write_text("Not for reading.")
    with installed(folder) as installation:
        installation.ingested = installation.run("ingest", "city", "rules", "--json")
        yield installation


def rows(result, status=0):
    assert result.returncode == status, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_ingest_reports_each_file(library):
    assert {row["file"]: (row["type"], row["passages"]) for row in rows(library.ingested)} == {
        "借阅.md": ("document", 4),
        "停车.txt": ("document", 2),
    }


def test_ingesting_again_adds_nothing_and_a_bad_file_is_named(library):
    (library.folder / "blank.md").write_text(" ")
    result = library.run("ingest", "city", "blank.md", "rules")
    assert result.returncode == 1
    assert "blank.md: The file has no text" in result.stderr
    assert result.stdout.count("nothing was added") == 2
    exported = rows(library.run("export", "city", "--what", "passages"))
    lending = [row["clause"] for row in exported if row["document"] == "借阅.md"]
    assert lending == ["第一条", "第二条", "第三条", "第四条"]
    assert len(exported) == 6


def test_ask_prints_the_answer_then_its_source(library):
    answer, source, *_ = library.run("ask", "city", LOAN_QUESTION).stdout.splitlines()
    assert LOAN_ANSWER in answer
    assert "[借阅.md 第三条]" in source


def test_a_batch_answers_every_line_that_it_can(library):
    asked = [LOAN_QUESTION, "", UNANSWERABLE]
    lines = [json.dumps({"id": n, "question": question}) for n, question in enumerate(asked)]
    result = library.run("ask", "city", "--batch", input="\n".join(["not json", "", *lines]))
    assert [(row["id"], row.get("outcome") or row["code"]) for row in rows(result, 1)] == [
        (None, "bad_line"),
        (0, "answered"),
        (1, "empty"),
        (2, "declined"),
    ]


def test_answering_rebuilds_a_lost_index_and_never_imports_torch(library):
    (library.data / "indexes").rename(library.folder / "lost")
    result = library.run("ask", "city", LOAN_QUESTION, "--json", PYTHONPROFILEIMPORTTIME="1")
    assert LOAN_ANSWER in rows(result)[0]["answer"]
    imported = {line.split()[-1] for line in result.stderr.splitlines() if line.strip()}
    assert "onnxruntime" in imported
    assert "torch" not in imported


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["ask", "nowhere", "问题"], "no domain 'nowhere' (domains: city)"),
        (["ask", "city"], "either a question or --batch"),
        (["ask", "city", "？"], "in words"),
        (["ingest", "city", "missing.md"], "no files at missing.md"),
        (["ingest", "city", "rules", "--language", "xx"], "no language pack 'xx'"),
        (["export", "city", "--format", "pdf"], "invalid choice"),
        (["export", "city", "--output", "missing/out.jsonl"], "Cannot write"),
    ],
)
def test_bad_input_gets_one_clear_line(library, arguments, reason):
    result = library.run(*arguments)
    [line] = result.stderr.splitlines()
    assert reason in line
    assert result.returncode
    assert not result.stdout


def test_a_rate_that_makes_no_sense_is_refused_at_once(library):
    result = library.run("export", "city", WENQU_ASK_RATE="60")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("WENQU_ASK_RATE must be")


def test_installed_it_is_called_wenqu(library):
    command = [Path(sys.executable).with_name("wenqu"), "export", "city"]
    result = subprocess.run(command, env=library.env, cwd=library.folder, capture_output=True)
    assert len(rows(result)) == 6


def test_the_help_names_just_the_commands_of_the_manual(library):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    cells = " ".join(re.findall(r"^\| (`.*?) \| ", manual.partition("\n## ")[0], re.MULTILINE))
    listed = re.findall(r"^  (\w+) +\w", library.run("--help").stdout, re.MULTILINE)
    assert set(listed) == set(re.findall(r"(?:^| )`(\w+)", cells))


def test_the_version_is_the_product_s(library):
    assert library.run("--version").stdout.strip() == version("wenqu")
