from io import BytesIO

import docx
import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.bank.models import Entry, Status
from apps.documents.actions import correct
from apps.documents.indexing import sync_index
from apps.documents.models import Correction, Passage
from tests.parsing.files import opened, pdf, printed
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION

PAGE = "/d/library/documents/passages"
SPLIT = f"第三条 图书的借阅期限为四十日。\r\n{correct.SPLIT_MARK}\r\n第三条之一 期刊不外借。"


def clause(label):
    return Passage.with_disabled.filter(clause=label).earliest("position")


def texts(domain):
    return list(Passage.objects.citable(domain).values_list("text", flat=True))


def post(client, passage, action, **fields):
    shown = {"text": passage.text, "heading": passage.heading, "clause": passage.clause}
    data = shown | {"digest": passage.digest, "action": action} | fields
    return client.post(f"{PAGE}/{passage.pk}/correct/", data)


@pytest.fixture
def uploaded(domain, editor, file, work):
    def upload(name, data):
        editor.post("/d/library/documents/upload/", {"files": file(name, data)})
        work()
        return list(Passage.objects.citable(domain))

    return upload


def test_only_its_editors_check_and_correct(domain, document, editor, outsider, anonymous):
    passage, before = clause("第三条"), texts(domain)
    for client, status in ((outsider, 403), (anonymous, 302)):
        assert post(client, passage, "disable").status_code == status
        for page in ("check/", "original.webp"):
            assert client.get(f"{PAGE}/{passage.pk}/{page}").status_code == status
    assert outsider.get(f"/d/harbour/documents/passages/{passage.pk}/check/").status_code == 404
    assert texts(domain) == before
    assert "## 第二章 借阅" in editor.get(f"{PAGE}/{passage.pk}/check/").text


def test_an_edit_and_a_split_are_searched_and_can_be_undone(domain, document, editor, found):
    before = texts(domain)
    post(editor, clause("第三条"), "edit", text=SPLIT)
    sync_index(domain)
    assert texts(domain)[2:] == [*SPLIT.split("\r\n")[::2], before[3]]
    assert "期刊不外借" in found("期刊能借吗？")
    post(editor, clause("第三条之一"), "undo")
    assert (texts(domain), Correction.objects.count()) == (before, 0)


def test_merging_corrected_passages_can_be_undone_at_once(domain, document, editor):
    before = texts(domain)
    post(editor, clause("第三条"), "edit", text=SPLIT)
    post(editor, clause("第三条之一"), "merge")
    assert texts(domain)[3:] == [f"第三条之一 期刊不外借。\n{before[3]}"]
    assert "must exist" in post(editor, clause("第三条之一"), "merge").text
    post(editor, clause("第三条"), "undo")
    assert texts(domain) == before


def test_a_disabled_passage_is_nowhere_but_in_the_check(domain, document, editor, found):
    post(editor, clause("第三条"), "disable")
    assert LOAN_ANSWER not in found(LOAN_QUESTION) + editor.get(document.get_absolute_url()).text
    assert editor.get("/api/v1/domains/library/documents").json()["results"][0]["passages"] == 3
    assert "Disabled" in editor.get(f"{PAGE}/{clause('第三条').pk}/check/").text
    post(editor, clause("第三条"), "enable")
    assert LOAN_ANSWER in found(LOAN_QUESTION)
    assert not Correction.objects.exists()


def test_bad_or_stale_input_changes_nothing_and_is_shown_again(domain, document, editor):
    seen = clause("第三条")
    assert "needs text" in post(editor, seen, "edit", text=" ").text
    assert "cannot be kept" in post(editor, seen, "edit", text="甲\0").text
    post(editor, seen, "edit", text="第三条 先到的修改。")
    page = post(editor, seen, "edit", text="<b>后到的修改").text
    assert "changed this passage meanwhile" in page
    assert "&lt;b&gt;后到的修改" in page
    with pytest.raises(ValidationError):
        correct.merge(seen)
    assert texts(domain)[2] == "第三条 先到的修改。"


def test_a_replacement_keeps_the_corrections_of_unchanged_text(
    domain, document, editor, file, work
):
    post(editor, clause("第三条"), "edit", text=SPLIT)
    post(editor, clause("第一条"), "disable")
    post(editor, clause("第四条"), "edit", text="第四条 照价赔偿。")
    revised = file(content=LENDING_RULES.replace("三倍", "五倍"))
    editor.post(f"{document.get_absolute_url()}replace/", {"files": revised})
    work()
    assert texts(domain)[1:3] == SPLIT.split("\r\n")[::2]
    assert "五倍" in texts(domain)[3]
    assert domain.jobs.get().message.endswith("their text changed: 1.")
    post(editor, clause("第三条"), "undo")
    assert LOAN_ANSWER in texts(domain)[1]


def test_an_entry_returns_to_review_only_if_its_evidence_changes(domain, document, editor):
    passage = clause("第四条")
    evidence = passage.text.removeprefix("第四条 ")
    entry = Entry(domain=domain, question="丢了书怎么赔？", answer=evidence, evidence=evidence)
    entry.passage, entry.status, entry.origin = passage, Status.PUBLISHED, "passage"
    entry.save()
    post(editor, passage, "edit", heading="第三章 赔偿")
    entry.refresh_from_db()
    assert (entry.status, entry.passage) == (Status.PUBLISHED, passage)
    post(editor, clause("第四条"), "edit", text=passage.text.replace("三倍", "两倍"))
    entry.refresh_from_db()
    assert (entry.status, "两倍" in entry.evidence) == (Status.DRAFT, True)


def test_a_pdf_is_checked_page_by_page(uploaded, editor):
    first, second = uploaded("a.pdf", pdf(printed("第一条 闭馆。"), printed("第二条 开馆。")))
    page = editor.get(f"{PAGE}/{first.pk}/check/").text
    assert (second.text in page, f"{PAGE}/{second.pk}/check/" in page) == (False, True)
    assert opened(editor.get(f"{PAGE}/{second.pk}/original.webp").content).size == (1200, 1600)


def test_a_word_file_is_shown_at_the_passages_page(uploaded, editor, program):
    program("soffice")
    document, buffer = docx.Document(), BytesIO()
    document.add_paragraph("第一条 闭馆。")
    document.add_paragraph("第二条 开馆。").paragraph_format.page_break_before = True
    document.save(buffer)
    found = uploaded("a.docx", buffer.getvalue())
    pages = [editor.get(f"{PAGE}/{passage.pk}/original.webp").content for passage in found]
    assert pages[0] != pages[1]
    assert opened(pages[1]).format == "WEBP"


def test_queries_do_not_grow_with_the_passages_shown(domain, add_document, editor):
    counts = []
    for size in (2, 9):
        text = "\n".join(f"第{n}条 依照第{n % size + 1}条办理。" for n in range(1, size + 1))
        document = add_document(domain, f"{size}.md", text)
        first = Passage.objects.filter(version__document=document).earliest("position")
        with CaptureQueriesContext(connection) as queries:
            editor.get(f"{PAGE}/{first.pk}/check/")
            editor.get(document.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]
