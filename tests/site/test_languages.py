"""A second language, with tiny models, costs nothing until a domain needs it."""

import shutil
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command

from apps.documents.actions.ingest import ingest
from apps.documents.actions.upload import upload
from apps.domains.models import Domain
from apps.jobs.models import Job
from apps.jobs.running import run_job
from tests.samples import LENDING_RULES
from tests.servers.tiny_model import tiny_encoder
from wenqu import packs
from wenqu.packs import Pack
from wenqu.runtime.cache import is_prepared, model_spec, prepared, specs_of


@pytest.fixture
def scorer(tmp_path, monkeypatch):
    """Of the language `xx`, which has the Chinese rules and the very same encoder."""
    (models := tmp_path / "models").mkdir()
    for folder in map(prepared, specs_of("zh")):
        (models / folder.name).symlink_to(folder)
    chinese, other = Pack("zh").folder, tmp_path / "packs" / "xx"
    shutil.copytree(chinese, other, ignore=shutil.ignore_patterns("*.safetensors"))
    (other.parent / "zh").symlink_to(chinese)
    (other / "scorer.safetensors").write_bytes(b"\2\0\0\0\0\0\0\0{}")
    tiny = tiny_encoder(tmp_path / "tiny", LENDING_RULES)
    (other / "models.toml").write_text(
        f"scorer = {{backbone = '{tiny}', revision = ''}}\nencoder = {{same_as = 'zh.encoder'}}"
    )
    monkeypatch.setattr(packs, "FOLDER", other.parent)
    monkeypatch.setenv("WENQU_MODELS", str(models))
    return model_spec(Pack("xx"), "scorer")


def test_an_empty_domain_needs_no_model_until_it_is_asked_for(scorer, db):
    Domain.objects.create(name="Other", slug="other", language="xx")
    call_command("prepare")
    assert not is_prepared(scorer)
    call_command("prepare", "--language", "xx", "--starters")
    assert (is_prepared(scorer), Domain.objects.count()) == (True, 1)


def test_the_first_upload_prepares_the_models_and_says_so(scorer, admin, monkeypatch):
    # A process of its own would not know this language.
    monkeypatch.setattr("wenqu.parsing.caps.Caps.run", lambda _, f, *args, **how: f(*args))
    domain, shown = Domain.objects.create(name="Other", slug="other", language="xx"), []
    job = upload(domain, ContentFile(LENDING_RULES.encode(), "a.md"), background=False).job
    run_job(job.pk, ingest, lambda *_: shown.append(admin.get("/d/other/jobs/").text))
    assert any("models, once: 1 of 1" in page for page in shown)
    assert "models, once" not in shown[-1]
    assert (is_prepared(scorer), Job.objects.get().state) == (True, Job.State.DONE)


def test_a_bundle_holds_the_language_named(scorer, db, tmp_path, monkeypatch):
    call_command("bundle_models", bundle := tmp_path / "xx.zip", "--language", "xx")
    with ZipFile(bundle) as held:
        assert {name[:9] for name in held.namelist()} == {"xx-scorer", "zh-encode"}
    monkeypatch.setenv("WENQU_MODELS", str(tmp_path / "closed"))
    with pytest.raises(CommandError, match="lacks this version's zh-scorer"):
        call_command("prepare", "--bundle", bundle, "--language", "zh")
    call_command("prepare", "--bundle", bundle)
    assert (is_prepared(scorer), is_prepared(model_spec(Pack("zh"), "scorer"))) == (True, False)
