import pytest
from django.core.management import call_command

from apps.chat import starters
from apps.domains.models import Domain
from tests.samples import LENDING_RULES


@pytest.fixture(autouse=True)
def _one_small_starter(db, settings, tmp_path, monkeypatch):
    (tmp_path / "demo").mkdir()
    (tmp_path / "demo/rules.md").write_text(LENDING_RULES, "utf-8")
    (tmp_path / "domains.toml").write_text("[demo]\nlanguage = 'zh'\nname = 'Demo'\nexamples = []")
    monkeypatch.setattr(starters, "FOLDER", tmp_path)
    settings.DATA_DIR = tmp_path
    starters.forgo_starters()


def test_a_later_start_adds_none():
    starters.create_starters(["zh"])
    assert not Domain.objects.exists()


def test_the_command_adds_them_to_a_site_in_use():
    call_command("prepare", "--starters")
    domain = Domain.objects.get()
    assert (domain.name, domain.is_public, domain.documents.count()) == ("Demo", True, 1)


def test_a_domain_of_that_name_is_left_alone():
    own = Domain.objects.create(name="Ours", slug="demo")
    call_command("prepare", "--starters")
    assert not own.documents.exists()
