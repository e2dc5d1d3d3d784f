import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.parsing.files import PICTURE, pdf, printed

PAGE = "/d/library/documents/"
PARTLY_SCANNED = pdf(printed("周一闭馆。"), PICTURE, printed("周二开馆。", top=300), *[PICTURE] * 3)
NOTICE = "recognised on them: 2, 4-6."


@pytest.fixture
def document(domain, editor, file, work):
    editor.post(f"{PAGE}upload/", {"files": file("须知.pdf", PARTLY_SCANNED)})
    work()
    return domain.documents.get()


def test_only_editors_are_told_and_in_their_language(document, editor, anonymous):
    for url in ("/d/library/jobs/", document.get_absolute_url()):
        assert NOTICE in editor.get(url).text
        assert "未能收录：2, 4-6" in editor.get(url, headers={"Accept-Language": "zh-CN"}).text
    assert "Pages left out: 4" in editor.get(PAGE).text
    for url in (PAGE, document.get_absolute_url()):
        assert "left out" not in anonymous.get(url).text


def test_the_api_lists_them(document, editor):
    [job] = editor.get("/api/v1/domains/library/jobs").json()["results"]
    [listed] = editor.get("/api/v1/domains/library/documents").json()["results"]
    assert job["result"]["unread_pages"] == listed["unread_pages"] == [2, 4, 5, 6]


def test_a_complete_replacement_ends_the_warning(domain, document, editor, add_document):
    domain.jobs.all().delete()
    add_document(domain, replaces=document)
    for url in (PAGE, document.get_absolute_url()):
        assert "left out" not in editor.get(url).text


def test_ingest_warns_each_time(domain, tmp_path):
    (path := tmp_path / "须知.pdf").write_bytes(PARTLY_SCANNED)
    for options in ([], ["--json"]):
        out, errors = StringIO(), StringIO()
        call_command("ingest", "library", path, *options, stdout=out, stderr=errors)
        assert NOTICE in errors.getvalue()
    assert json.loads(out.getvalue())["unread_pages"] == [2, 4, 5, 6]
