"""Sheets in and out of a domain."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.bank.actions.export import bank_sheet
from tests.samples import LENDING_RULES

SHEET = "问题,答案\n几点开门？,九点。\n啥时候开？,九点。\n在哪里？,\n"
SHEET += ",二楼。\n几点开门,十点。\n收费吗？,免费。\n"


def download(client, suffix):
    return b"".join(client.get(f"/d/library/bank/entries.{suffix}").streaming_content)


def test_a_sheet_is_published_and_each_refused_row_is_reported(domain, editor, work, reply_to):
    editor.post(
        "/d/library/bank/import/", {"sheet": SimpleUploadedFile("常见.csv", SHEET.encode("gbk"))}
    )
    work()
    assert domain.jobs.get().result == {"type": "faq", "pairs": 2, "rows_left_out": 3}
    page = editor.get("/d/library/bank/").text
    for line in (
        "Rows taken: 3; left out: 3",
        "row 4: The answer is missing",
        "row 5: The question is missing",
        "row 6: An earlier row",
    ):
        assert line in page
    assert reply_to("啥时候开").answer == "九点。"
    assert not domain.versions.exists()
    assert domain.entries.first().revisions.get().author == editor.user


def test_importing_again_changes_only_what_changed(domain, import_file, change):
    import_file("a.csv", SHEET)
    entry = change(domain.entries.get(answer="免费。"), similar=["要钱吗"])
    assert "new: 0, updated: 0" in import_file("a.csv", SHEET).message
    assert "new: 0, updated: 1" in import_file("a.csv", SHEET.replace("免费", "五元")).message
    entry.refresh_from_db()
    assert (entry.answer, entry.similar) == ("五元。", "要钱吗")


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_an_export_comes_back_without_loss(
    suffix, domain, private_domain, editor, add_document, add_draft, add_entry, import_file
):
    add_document(domain)
    add_draft(similar=("能借多久", "问：甲？/乙？"))
    add_entry("=1+1等于几？", '=2\n\n\'-3, "对"')
    add_entry("=1+1等于几？", "007", status="rejected")
    add_entry("Q: 另一个问题？", "007", status="draft")
    exported, rows = download(editor, suffix), list(bank_sheet(domain).rows)
    assert import_file(f"bank.{suffix}", exported, private_domain).refusals == []
    add_document(private_domain)
    assert list(bank_sheet(private_domain).rows) == rows
    assert private_domain.entries.exclude(passage=None).count() == 1
    assert "new: 0, updated: 0" in import_file(f"bank.{suffix}", exported).message


def test_an_old_export_does_not_republish_a_stale_answer(
    domain, private_domain, editor, add_document, add_draft, change, import_file
):
    document = add_document(domain)
    change(add_draft(), status="published")
    exported, amended = download(editor, "jsonl"), LENDING_RULES.replace("三十日", "六十日")
    add_document(domain, text=amended, replaces=document)
    add_document(private_domain, text=amended)
    for each in (domain, private_domain):
        import_file("bank.jsonl", exported, each)
        assert each.entries.get().status == "draft"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("问题,答案,回复\n甲？,一,二", "in row 1, the headers of B, C mean the same"),
        ("问题,答案\n几点开门？,", "no row with both"),
        ('问题,答案\n甲？,"一\n乙？,二', "Row 2 has a quotation mark"),
        ("问题,答案\n甲？,乙" + "," * 4_000_000, "4,000,000 cells"),
    ],
    ids=["columns", "rows", "quotes", "size"],
)
def test_a_sheet_that_gives_nothing_fails_with_the_cause(domain, import_file, text, cause):
    job = import_file("表.csv", text)
    assert (job.state, cause in job.message) == ("failed", True)
    assert not domain.entries.exists()
