"""Wenqu installed outside the checkout. It installs every requirement afresh, so it is run by name:

scripts/test tests/package/check.py
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

from apps.chat import starters
from tests.installation import installed
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION
from tests.servers.conftest import NO_SERVERS
from tests.servers.programs import open_url
from tests.servers.visitor import DomainApi, Visitor

ROOT = Path(__file__).parents[2]
SHIPPED = ["apps", "locale", "manage.py", "qgsite", "static", "templates", "wenqu", "worker"]


def run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "python", "-I", "-m", "pip", "install", "--quiet", "--no-compile", wheel)
    return folder


def test_the_wheel_holds_every_file_of_the_product(wheel):
    tracked = set(run("git", "ls-files", "-z", *SHIPPED).split("\0")) - {""}
    with ZipFile(wheel) as archive:
        assert tracked - set(archive.namelist()) == set()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_serves_and_answers(environment, source, tmp_path):
    if source == "git":
        pip = [environment / "bin" / "python", "-I", "-m", "pip", "install", "--quiet"]
        commit = run("git", "rev-parse", "HEAD").strip()
        run(*pip, "--no-deps", "--force-reinstall", f"git+{ROOT.as_uri()}@{commit}")
    outside = {"manage": [environment / "bin" / "wenqu"], "PYTHONPATH": "", **NO_SERVERS}
    with installed(tmp_path, **outside) as installation, installation.start() as site:
        visitor = Visitor(site.url)
        listed = tomllib.loads((starters.FOLDER / "domains.toml").read_text("utf-8"))
        for slug in (slug for slug in listed if listed[slug]["language"] == "zh"):
            starter = listed[slug]
            assert DomainApi(visitor, slug).ask(starter["examples"][0]).json["answered"]
        with open_url(f"{site.url}/d/{slug}/") as page:
            assert "发送" in page.read().decode()
        assert visitor.request("GET", "/static/site.css").status == 200
        domain = visitor.become_admin(site).new_domain()
        domain.add("借阅.md", LENDING_RULES)
        assert LOAN_ANSWER in domain.answer(LOAN_QUESTION)
        assert domain.finish(domain.generate())["result"]["drafts"]
        assert site.press_ctrl_c() == 0
        assert "Traceback" not in site.log.read_text()
