import json
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command

PAGE, API = "/d/library/documents/", "/api/v1/domains/library"
ENGLISH = "The pool opens at nine every day. Children under eight must come with an adult."
NOTICE = "seems to be in English, but the language of this domain is Chinese"
BADGE = "Not in the domain’s language"


@pytest.fixture
def document(domain, editor, file, work):
    editor.post(f"{PAGE}upload/", {"files": file("pool.txt", ENGLISH)})
    work()
    return domain.documents.get()


def test_only_editors_are_told_and_the_file_is_kept(document, editor, outsider, anonymous):
    url = document.get_absolute_url()
    for page in ("/d/library/jobs/", url):
        assert NOTICE in editor.get(page).text
        assert "似乎是英文的" in editor.get(page, headers={"Accept-Language": "zh-CN"}).text
    assert BADGE in editor.get(PAGE).text
    for visitor in (outsider, anonymous):
        assert ENGLISH in visitor.get(url).text
        assert NOTICE not in visitor.get(url).text
        assert BADGE not in visitor.get(PAGE).text


def test_the_api_gives_the_code_and_the_words(document, editor, reader):
    [job] = editor.get(f"{API}/jobs").json()["results"]
    listed = editor.get(f"{API}/documents/{document.pk}").json()
    assert job["state"] == "done"
    assert job["result"]["foreign_language"] == listed["foreign_language"] == "en"
    assert job["warnings"] == listed["warnings"]
    assert NOTICE in job["warnings"][0]
    assert reader.get(f"{API}/documents").json()["results"][0]["warnings"] == []


def test_a_translation_ends_the_warning(domain, document, editor, add_document):
    add_document(domain, replaces=document)
    listed = editor.get(f"{API}/documents/{document.pk}").json()
    assert (listed["foreign_language"], listed["warnings"]) == ("", [])


def test_ingest_warns_each_time_on_stderr(domain, tmp_path):
    (path := tmp_path / "pool.txt").write_text(ENGLISH)
    for options in ([], ["--json"]):
        out, errors = StringIO(), StringIO()
        call_command("ingest", "library", path, *options, stdout=out, stderr=errors)
        assert NOTICE in errors.getvalue()
        assert "--language en" in errors.getvalue()
        assert len(out.getvalue().splitlines()) == 1
    expected = {"file": "pool.txt", "type": "document", "passages": 1, "foreign_language": "en"}
    assert json.loads(out.getvalue()) == expected


def test_an_unknown_script_suggests_the_encoding(domain, editor, add_document):
    document = add_document(domain, "pool.txt", "Бассейн открывается в девять часов утра.")
    page = editor.get(document.get_absolute_url()).text
    assert "does not seem to be in Chinese" in page
    assert "UTF-8" in page


def test_an_upgrade_judges_earlier_uploads(domain, document, add_document):
    add_document(domain)
    domain.versions.update(foreign_language="")
    migration = import_module("apps.documents.migrations.0003_foreign_language")
    migration.judge_earlier_uploads(apps, None)
    assert [version.foreign_language for version in domain.versions.order_by("pk")] == ["en", ""]
