import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.channels.samples import HOURS_QUESTION
from tests.samples import LENDING_RULES, LOAN_ANSWER, PARKING_RULES
from wenqu.answering.question import BadQuestion
from wenqu.folder import FolderBot

ROOT = Path(__file__).parents[2]


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.process
def test_the_manuals_snippet_answers_without_django(tmp_path):
    manual = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    snippet = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(snippet.splitlines()) <= 10
    fill(tmp_path, {"documents/借阅规则.md": LENDING_RULES})
    barred = "sys.modules.update(django=None, celery=None, torch=None)"
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r}); {barred}\n{snippet}"
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, encoding="utf-8"
    )
    answer, source = printed.splitlines()[:2]
    assert (LOAN_ANSWER in answer, source) == (True, "借阅规则.md 第三条")


def test_a_folder_of_documents_sheets_and_strays(tmp_path):
    files = {
        "甲/停车.md": PARKING_RULES,
        "faq.csv": f"问题,答案,状态\n{HOURS_QUESTION},九点。,\n能带狗吗？,能。,草稿\n空的？,,\n",
        "桥.csv": "主语,关系,宾语\n青川大桥,设计者,林远\n",
        "broken.pdf": "no PDF",
        ".git/notes.md": "停车费",
    }
    for _run in range(2):
        bot = FolderBot(fill(tmp_path, files), index=tmp_path / "index")
        assert set(bot.skipped) == {"broken.pdf", "faq.csv, row 4"}
    assert bot.ask(HOURS_QUESTION).answer == "九点。"
    assert not bot.ask("能带狗吗？").answered
    assert "林远" in bot.ask("青川大桥的设计者是谁？").answer
    assert "青川大桥" in bot.ask("它的设计者是谁？", earlier=["青川大桥在哪里？"]).understood
    assert {source.document.name for source in bot.search("停车费")} == {"甲/停车.md"}
    with pytest.raises(BadQuestion):
        bot.ask("")


def test_a_folder_with_nothing_to_read_says_so(tmp_path):
    with pytest.raises(NotADirectoryError):
        FolderBot(tmp_path / "missing")
    with pytest.raises(ValueError, match=r"a\.exe"):
        FolderBot(fill(tmp_path, {"a.exe": "x"}))
