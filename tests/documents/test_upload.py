from base64 import b64encode
from io import BytesIO

import docx
import pytest

from apps.documents.models import Passage
from tests.responses import is_refused
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION, PARKING_RULES, PASSWORD

PAGE = "/d/library/documents/"
URL = f"{PAGE}upload/"


def test_many_files_become_searchable_passages(domain, editor, file, work, found):
    files = [file(), file("停车.txt", PARKING_RULES.encode("gbk"))]
    assert editor.post(URL, {"files": files}, follow=True).text.count("Waiting") == 2
    assert not domain.documents.exists()
    work()
    assert editor.get(PAGE).text.count("Added. Passages") == 2
    assert LOAN_ANSWER in found(LOAN_QUESTION)
    assert "五元" in found("停车费")


def test_a_clause_keeps_its_items_and_knows_its_place(domain, document):
    passage = Passage.objects.citable(domain).get(clause="第二条")
    assert "下列材料" in passage.text
    assert "近期照片" in passage.text
    assert "借书证" in passage.heading


def test_a_word_file(editor, file, work, found):
    word, data = docx.Document(), BytesIO()
    word.add_paragraph("第三条 图书的借阅期限为三十日。")
    word.save(data)
    editor.post(URL, {"files": file("规则.docx", data.getvalue())})
    work()
    assert LOAN_ANSWER in found(LOAN_QUESTION)


def test_the_same_file_twice_adds_nothing(domain, editor, file, work):
    editor.post(URL, {"files": [file(), file("副本.md")]})
    work()
    assert "nothing was added" in editor.get(PAGE).text
    assert domain.documents.count() == domain.versions.count() == 1


@pytest.mark.parametrize(("form", "kept"), [({}, 2), ({"overwrite": "on"}, 1)])
def test_a_namesake_replaces_only_when_asked(domain, document, editor, file, work, form, kept):
    editor.post(URL, {"files": file(document.name, PARKING_RULES)} | form)
    work()
    assert domain.documents.count() == kept


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("empty.md", b"", "has no text"),
        ("blank.txt", b" \n\n ", "has no text"),
        ("cut.pdf", b"%PDF-1.7\n1 0 obj", "damaged or cut short"),
        ("renamed.docx", LENDING_RULES, "not what its extension says"),
    ],
)
def test_a_file_without_text_fails_with_why(domain, editor, file, work, name, content, reason):
    editor.post(URL, {"files": file(name, content)})
    work()
    assert domain.jobs.get().state == "failed"
    assert reason in editor.get(PAGE).text
    assert not domain.documents.exists()


def test_refused_files_do_not_hold_up_the_rest(domain, editor, file, settings):
    settings.MAX_UPLOAD_BYTES = 2**20
    files = [file("tool.exe"), file("huge.txt", b"a" * (2**20 + 1)), file()]
    text = editor.post(URL, {"files": files}, follow=True).text
    assert "tool.exe: This type of file cannot be read" in text
    assert "huge.txt: The file is larger than 1 MB" in text
    assert domain.jobs.get().label == "借阅规则.md"


def test_little_more_than_the_limit_is_ever_stored(rf, editor, file, settings):
    settings.MAX_UPLOAD_BYTES = 2**20
    files = [file("huge.txt", b"a" * 2**23), file("fits.txt", b"a" * 2**20)]
    request = rf.post(URL, {"files": files})
    request.user = editor.user
    huge, fits = request.FILES.getlist("files")
    assert 2**20 < len(huge.read()) == huge.size < 2**21
    assert len(fits.read()) == 2**20


def test_a_strangers_files_are_never_stored(domain, anonymous, file):
    request = anonymous.post("/d/library/", {"files": file(), "question": " "}).wsgi_request
    assert (list(request.POST), list(request.FILES)) == (["question"], [])


def test_an_editor_known_only_by_a_password_can_upload(editor, anonymous, file):
    header = {"Authorization": "Basic " + b64encode(f"editor:{PASSWORD}".encode()).decode()}
    response = anonymous.post("/api/v1/domains/library/documents", {"file": file()}, headers=header)
    assert response.status_code == 202


def test_no_file(editor):
    assert "Choose a file first" in editor.post(URL, follow=True).text


def test_others_cannot_upload(domain, reader, outsider, anonymous, file):
    assert is_refused("post", URL, reader, outsider, anonymous, data={"files": file()})
    assert not domain.jobs.exists()
