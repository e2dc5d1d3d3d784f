"""The compiled catalogues are committed, since a user's machine may have no gettext."""

import gettext
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CATALOGUES = [*ROOT.glob("locale/*/*/django.po"), *ROOT.glob("apps/*/locale/*/*/django.po")]


def messages(compiled):
    return gettext.GNUTranslations(BytesIO(compiled))._catalog | {"": ""}


def singulars(*catalogues):
    return {key if isinstance(key, str) else key[0] for each in catalogues for key in each}


@pytest.mark.parametrize("po", CATALOGUES, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_compiled_catalogue_matches_its_source(program, po):
    command = [program("msgfmt"), "--check-format", "-o", "-", po]
    fresh = subprocess.run(command, capture_output=True, check=True).stdout
    assert messages(po.with_suffix(".mo").read_bytes()) == messages(fresh)


def test_every_message_has_a_translation(program, tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "migrations", "locale")
    for folder in ("apps", "qgsite", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    (tmp_path / "locale").mkdir()
    env = {"PATH": str(Path(program("xgettext")).parent)}
    gather = [sys.executable, "-m", "django", "makemessages", "--locale=zh_Hans"]
    subprocess.run(gather, cwd=tmp_path, env=env, check=True, capture_output=True)
    english = subprocess.check_output([program("msgen"), *tmp_path.rglob("django.po")])
    english = english.replace(b"nplurals=INTEGER; plural=EXPRESSION;", b"nplurals=2; plural=n!=1;")
    used = subprocess.check_output([program("msgfmt"), "-f", "-o", "-", "-"], input=english)
    translated = [messages(po.with_suffix(".mo").read_bytes()) for po in CATALOGUES]
    assert len(messages(used)) > 100
    assert singulars(messages(used)) - singulars(*translated) == set()


def test_chinese_is_the_default_and_english_is_offered(domain, anonymous, settings):
    from qgsite.settings import LANGUAGE_CODE

    settings.LANGUAGE_CODE = LANGUAGE_CODE
    assert "发送" in anonymous.get("/d/library/").text
    assert "Send" in anonymous.get("/d/library/", headers={"Accept-Language": "en-GB"}).text
