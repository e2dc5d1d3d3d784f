"""Choosing a sheet's columns, the report of an import, and asking while one runs."""

from zipfile import ZipFile

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from apps.bank.actions import import_faq, import_wishes
from apps.bank.serving import bank_index
from apps.documents.ingest_paths import ingest_file, ingest_path
from tests.responses import is_refused
from wenqu.sheets.headers import EVERY_TABLE, Layout

TWO_ANSWERS = "咨询汇总\n问题,答案,回复\n几点开门？,九点。,<b>十点</b>\n在哪里？,二楼。,\n"
CHOICE = {"s0-A": "question", "s0-C": "answer", "s0-headers": "2"}


def url(job, page):
    return f"/d/library/imports/{job.pk}/{page}"


def entries(domain):
    return list(domain.entries.values_list("question", "answer"))


def test_an_editor_settles_an_ambiguous_sheet(domain, editor, import_file, work):
    job = import_file("表.csv", TWO_ANSWERS)
    assert (job.state, entries(domain)) == ("failed", [])
    assert url(job, "columns/") in editor.get("/d/library/bank/").text
    assert "&lt;b&gt;十点" in editor.get(url(job, "columns/")).text
    assert "Choose a question and" in editor.post(url(job, "columns/"), {"s0-A": "question"}).text
    assert editor.post(url(job, "columns/"), CHOICE).url == "/d/library/bank/"
    work()
    assert entries(domain) == [("几点开门？", "<b>十点</b>")]
    assert editor.post(url(job, "columns/"), CHOICE).url == "/d/library/jobs/"
    assert not domain.versions.exists()


@pytest.mark.parametrize(
    ("choice", "facts"),
    [
        ({"s0-A": "object", "s0-B": "relation", "s0-C": "subject"}, ["丙乙甲", "三二一"]),
        ({"s0-B": "entity", "s0-headers": "1"}, ["二甲一", "二丙三"]),
    ],
)
def test_columns_can_be_asked_for_and_made_triples(domain, editor, work, choice, facts):
    file = SimpleUploadedFile("表.csv", "甲,乙,丙\n一,二,三".encode())
    editor.post("/d/library/bank/import/", {"sheet": file, "preview": "on"})
    work()
    editor.post(url(domain.jobs.get(), "columns/"), choice)
    work()
    rows = domain.triples.order_by("pk").values_list("subject", "relation", "object")
    assert ["".join(row) for row in rows] == facts


def test_a_table_given_as_questions_can_become_a_document(domain, editor, work):
    file = SimpleUploadedFile("表.txt", "城市\t人口\n青川\t12万\n海棠\t9万".encode())
    editor.post("/d/library/bank/import/", {"sheet": file})
    work()
    assert "No question and answer columns" in domain.jobs.get().message
    editor.post(url(domain.jobs.get(), "columns/"), {"document": ""})
    work()
    assert domain.documents.get().name == "表.txt"


def test_every_row_that_was_left_out_is_listed(domain, editor, import_file):
    counts = []
    for size in (2, 250):
        job = import_file("表.csv", "问题,答案\n几点开门？,九点。\n" + "=在哪里？,\n" * size)
        with CaptureQueriesContext(connection) as queries:
            page = editor.get(url(job, "left-out/?page=3")).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "<td>252</td><td>The answer is missing.</td>" in page
    lines = editor.get(url(job, "left-out.csv")).getvalue().decode().splitlines()
    assert (len(lines), lines[1]) == (251, "3,The answer is missing.,'=在哪里？")


def test_only_the_domains_editors_see_an_import(import_file, reader, outsider, anonymous):
    job = import_file("表.csv", TWO_ANSWERS)
    for page in ("columns/", "left-out/", "left-out.csv"):
        assert is_refused("get", url(job, page), reader, outsider, anonymous)
        assert outsider.get(f"/d/harbour/imports/{job.pk}/{page}").status_code == 404
    assert is_refused("post", url(job, "columns/"), reader, outsider, anonymous)


def test_columns_typed_for_the_command(domain, tmp_path):
    (path := tmp_path / "表.csv").write_text(TWO_ANSWERS, "utf-8")
    assert "the headers of B, C" in ingest_file(domain, path, path.name).message
    layout = Layout(import_wishes.typed_columns("question=a, answer=C"))
    result = ingest_file(
        domain, path, path.name, wish=import_wishes.wish_for({EVERY_TABLE: layout})
    )
    assert (result.ok, result.refusals) == (True, [("4", "The answer is missing.")])


def test_the_command_takes_each_sheet_of_an_archive(domain, tmp_path):
    with ZipFile(path := tmp_path / "导出.zip", "w") as archive:
        archive.writestr("问答.csv", "q,a\n几点开门？,九点。")
        archive.writestr("事实.csv", "s,p,o\n甲,乙,丙")
    kinds = {name: result.summary["type"] for name, result in ingest_path(domain, path, path.name)}
    assert kinds == {"问答.csv": "faq", "事实.csv": "triples"}


@pytest.mark.parametrize("text", ["question=A", "question=A,answer=A", "q=A,a=B", "entity=7"])
def test_columns_that_make_no_sense(text):
    with pytest.raises(ValidationError):
        import_wishes.wish_for({EVERY_TABLE: Layout(import_wishes.typed_columns(text))})


def test_askers_neither_wait_for_an_import_nor_do_its_indexing(
    domain, add_entry, reply_to, tmp_path, monkeypatch
):
    add_entry()
    reply_to("图书馆几点开门？")
    before, heard = bank_index(domain).stamps(), []
    monkeypatch.setattr("apps.bank.actions.record.CHUNK", 1)
    monkeypatch.setattr(import_faq, "CHUNKS_UNINDEXED", 2)

    def ask_meanwhile(done, total):
        heard.append((reply_to("图书馆几点开门？").answer, bank_index(domain).stamps() == before))

    (path := tmp_path / "表.csv").write_text("q,a\n甲？,一\n乙？,二\n收费吗？,免费。", "utf-8")
    ingest_file(domain, path, path.name, ask_meanwhile)
    assert heard == [("九点开门。", True), ("九点开门。", True), ("九点开门。", False)]
    assert reply_to("收费吗").answer == "免费。"


def test_choosing_in_a_browser(domain, editor, import_file, work, live_server, page):
    import_file("表.csv", TWO_ANSWERS)
    session = editor.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(f"{live_server.url}/d/library/bank/")
    page.get_by_role("link", name="Choose the columns").click()
    expect(page.get_by_label("Row 2 has the headers")).to_be_checked()
    page.locator("[name=s0-B]").select_option("")
    page.locator("[name=s0-C]").select_option("answer")
    page.get_by_role("button", name="Import these columns").click()
    page.wait_for_url("**/bank/")
    work()
    page.get_by_role("link", name="See every row that was left out (1)").click()
    expect(page.get_by_role("row").last).to_contain_text("在哪里？")
