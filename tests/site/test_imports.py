"""What a command imports is most of the time that it takes."""

import re

from tests.samples import LENDING_RULES, LOAN_QUESTION

# Each takes tens of milliseconds or more.
NEVER = {"torch", "onnx", "celery", "rest_framework.serializers", "openpyxl", "pypinyin"}
HEAVY = NEVER | {"onnxruntime", "cn2an", "tantivy", "rjieba"}


def test_commands_import_only_what_they_need(installation, tmp_path):
    (rules := tmp_path / "借阅.md").write_text(LENDING_RULES, "utf-8")
    installation.output("ingest", "library", rules)
    for unwanted, *command in [
        (HEAVY, "export", "library"),
        (HEAVY, "backup", tmp_path / "site.zip"),
        (NEVER, "ask", "library", LOAN_QUESTION),
    ]:
        result = installation.run(*command, PYTHONPROFILEIMPORTTIME="1")
        imported = set(re.findall(r"\| +([\w.]+)$", result.stderr, re.MULTILINE))
        assert (result.returncode, "django.db" in imported) == (0, True)
        assert imported & unwanted == set(), command[0]
