"""From SQLite and a folder to the servers, and back."""

import json
from zipfile import ZipFile

from tests.samples import LENDING_RULES, LOAN_QUESTION, UNANSWERABLE

FILES = {
    "借阅.md": LENDING_RULES,
    "问答.csv": "问题,答案\n食堂在哪里？,在二楼。\n",
    "事实.csv": "主语,关系,宾语\n青川桥,长度,三百米\n",
}
QUESTIONS = [LOAN_QUESTION, "食堂在哪里？", "青川桥的长度是多少？", UNANSWERABLE]
# Every column of every table, read without the code that makes backups.
DUMP = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
rows = {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in models}
text = lambda value: bytes(value).hex() if isinstance(value, memoryview | bytes) else str(value)
print(json.dumps(rows, default=text))
"""


def rows(installation):
    return json.loads(installation.output("shell", "-v0", "-c", DUMP))


def answers(installation):
    batch = "".join(f"{json.dumps({'id': n, 'question': q})}\n" for n, q in enumerate(QUESTIONS))
    replies = map(
        json.loads, installation.output("ask", "library", "--batch", input=batch).splitlines()
    )
    return [(reply["outcome"], reply["answer"], reply["citations"]) for reply in replies]


def stored_files(backup):
    with ZipFile(backup) as archive:
        return [archive.read(n).decode() for n in archive.namelist() if n.startswith("files/")]


def test_every_row_file_and_answer_survives(install, tmp_path):
    (folder := tmp_path / "files").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    with install() as small, install("postgres", "redis", "search", "bucket") as large:
        small.output("ingest", "library", folder)
        small.output("generate", "library")
        expected = answers(small)
        assert [outcome for outcome, *_ in expected] == ["answered"] * 3 + ["declined"]
        small.output("backup", there)
        large.output("restore", there)
        assert rows(large) == (before := rows(small))
        assert len(list(filter(None, before.values()))) > 10
        assert (large.data / "secret-key").read_text() == (small.data / "secret-key").read_text()
        # Asking adds rows, whose ids must follow those that were restored.
        assert answers(large) == expected
        large.output("ingest", "another", folder / "问答.csv")

        large.output("backup", back)
        assert LENDING_RULES in stored_files(back)
        assert "--replace" in small.run("restore", back).stderr
        small.output("restore", back, "--replace")
        assert rows(small) == rows(large)
        assert answers(small) == expected
