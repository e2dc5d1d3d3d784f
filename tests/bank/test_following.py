"""Published entries while their document is replaced, deleted or superseded."""

import pytest
from django.core.exceptions import ValidationError

from apps.bank.actions import edit
from apps.documents.actions.delete import delete
from apps.documents.actions.supersede import supersede
from tests.samples import LENDING_RULES, LOAN_QUESTION

AMENDED = LENDING_RULES.replace("三十日", "六十日")
FINE_QUESTION = "遗失图书怎么赔偿？"


@pytest.fixture
def document(domain, add_document):
    return add_document(domain)


@pytest.fixture
def loan(document, add_draft, change):
    return change(add_draft(), status="published")


@pytest.fixture
def fine(document, add_draft, change):
    evidence = "读者遗失图书的，应当按照原价的三倍赔偿。"
    return change(add_draft(FINE_QUESTION, evidence, "三倍"), status="published")


def test_only_the_entry_whose_evidence_changed_returns(
    domain, document, loan, fine, add_document, reply_to, editor
):
    assert reply_to(LOAN_QUESTION).entry == loan.pk
    add_document(domain, "新规则.md", AMENDED, replaces=document)
    loan.refresh_from_db()
    assert (loan.status, loan.doubt, loan.evidence) == (
        "draft",
        "changed",
        "图书的借阅期限为六十日。",
    )
    assert "三十日" not in reply_to(LOAN_QUESTION).answer
    served = reply_to(FINE_QUESTION)
    assert (served.entry, served.citations[0].source.document.name) == (fine.pk, "新规则.md")
    assert "<del>三</del><ins>六</ins>" in editor.get("/d/library/bank/?status=doubted").text


def test_undo_cannot_bring_a_stale_answer_back(
    domain, document, loan, add_document, change, editor
):
    change(loan, status="rejected")
    add_document(domain, text=AMENDED, replaces=document)
    loan.refresh_from_db()
    assert loan.status == "rejected"
    with pytest.raises(ValidationError):
        edit.undo(domain, loan.pk, loan.revision, editor.user)


def test_an_old_export_cannot_undo_a_correction(
    domain, document, loan, fine, add_document, change, import_file, editor
):
    old = editor.get("/d/library/bank/entries.csv").getvalue()
    add_document(domain, text=AMENDED, replaces=document)
    change(loan, answer="六十日。", status="published")
    job = import_file("old.csv", old)
    loan.refresh_from_db()
    assert (loan.status, loan.answer) == ("published", "六十日。")
    assert "Left out, row 2: The source has changed" in job.message


def test_an_editor_who_saw_the_old_evidence_cannot_publish(
    domain, document, add_draft, add_document, editor
):
    draft = add_draft()
    add_document(domain, text=AMENDED, replaces=document)
    assert edit.move_all(domain, {draft.pk: draft.revision}, "published", editor.user).refused


def test_a_deleted_document_takes_its_answers_along_until_it_is_back(
    domain, document, loan, add_document, reply_to
):
    delete(document)
    loan.refresh_from_db()
    assert (loan.status, loan.doubt, loan.passage) == ("draft", "deleted", None)
    assert not reply_to(LOAN_QUESTION).answered
    add_document(domain)
    loan.refresh_from_db()
    assert (loan.status, loan.doubt, loan.passage.clause) == ("draft", "", "第三条")


def test_entries_move_to_the_document_in_force(domain, document, loan, fine, add_document):
    successor = add_document(domain, "新规则.md", AMENDED)
    supersede(document, successor)
    assert list(domain.entries.order_by("pk").values_list("status", "doubt", "document")) == [
        ("draft", "superseded", "新规则.md"),
        ("published", "", "新规则.md"),
    ]
