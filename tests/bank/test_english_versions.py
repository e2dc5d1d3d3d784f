"""English questions to a Chinese domain."""

import pytest
from django.core.exceptions import ValidationError

from apps.bank.actions import edit
from apps.bank.actions.export import COLUMNS, bank_sheet

QUESTION, ANSWER = "What time does the library open?", "It opens at nine."
NOTICE = "There is no English version"
HEADERS = "问题,答案,英文问题,英文答案\n"


@pytest.fixture
def translated(add_entry, change):
    return change(add_entry(), english_question=QUESTION, english_answer=ANSWER)


@pytest.mark.parametrize("asked", [QUESTION, "when does the library open"])
def test_an_english_question_gets_the_english_version(translated, reply_to, asked):
    reply = reply_to(asked)
    assert (reply.answer, reply.entry) == (ANSWER, translated.pk)
    assert reply_to(translated.question).answer == translated.answer


def test_an_opposite_question_does_not(translated, reply_to):
    assert not reply_to("What time does the library close?").answered


def test_a_version_is_not_served_once_the_answer_has_changed_without_it(
    translated, change, reply_to
):
    english = {"english_question": QUESTION, "english_answer": ANSWER}
    change(translated, answer="十点开门。", **english)
    assert reply_to(QUESTION).answer.startswith(NOTICE)
    assert reply_to(QUESTION).answer.endswith("十点开门。")
    change(translated, english_answer="It opens at ten.")
    assert reply_to(QUESTION).answer == "It opens at ten."


def test_a_version_can_be_undone(translated, editor):
    entry = edit.undo(translated.domain, translated.pk, translated.revision, editor.user)
    assert entry.translation is None


def test_half_a_version_is_refused(add_entry, change):
    with pytest.raises(ValidationError, match="english_question"):
        change(add_entry(), english_answer=ANSWER)


def test_the_page_saves_a_version_and_a_form_without_one_leaves_it(add_entry, editor):
    entry = add_entry()
    given = {"question": entry.question, "answer": entry.answer}
    english = {"english_question": QUESTION, "english_answer": ANSWER}
    editor.post(entry.get_absolute_url(), given | english | {"revision": 1})
    editor.post(entry.get_absolute_url(), given | {"similar": "何时开馆", "revision": 2})
    entry.refresh_from_db()
    assert (entry.similar, entry.translation) == ("何时开馆", (QUESTION, ANSWER))
    assert ANSWER in editor.get(entry.get_absolute_url()).text


def test_the_api_gives_a_version_its_state_and_its_history(translated, change, editor):
    change(translated, answer="十点开门。")
    url = f"/api/v1/domains/library/entries/{translated.pk}"
    entry, history = editor.get(url).json(), editor.get(f"{url}/history").json()["results"]
    assert (entry["english_answer"], entry["is_english_outdated"]) == (ANSWER, True)
    assert sorted(each["english_question"] for each in history) == ["", QUESTION, QUESTION]


def test_a_bank_with_no_version_exports_no_columns_for_one(domain, add_entry):
    add_entry()
    assert tuple(bank_sheet(domain).columns) == COLUMNS


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_versions_come_back_from_an_export_and_an_outdated_one_stays_so(
    suffix, domain, private_domain, translated, add_entry, change, editor, import_file
):
    add_entry("收费吗？", "免费。")
    moved = add_entry("在哪里？", "二楼。")
    change(moved, english_question="Where is it?", english_answer='=Upstairs,\n"left"')
    change(moved, answer="三楼。")
    exported = b"".join(editor.get(f"/d/library/bank/entries.{suffix}").streaming_content)
    assert import_file(f"bank.{suffix}", exported, private_domain).refusals == []
    copies, originals = (list(d.entries.order_by("pk")) for d in (private_domain, domain))
    assert [each.content() for each in copies] == [each.content() for each in originals]
    assert [each.translation for each in copies] == [(QUESTION, ANSWER), None, None]
    assert "new: 0, updated: 0" in import_file(f"bank.{suffix}", exported).message


@pytest.mark.parametrize(
    "sheet",
    [
        "问题,答案\n{},九点开门。",
        "问题,答案,英文答案\n{},九点开门。,Nine.",
        HEADERS + "{},九点开门。,,",
    ],
)
def test_a_sheet_without_a_version_removes_none(translated, import_file, sheet):
    job = import_file("表.csv", sheet.format(translated.question))
    translated.refresh_from_db()
    assert (job.result["pairs"], translated.translation) == (1, (QUESTION, ANSWER))


def test_a_sheet_vouches_only_for_a_new_english_answer(translated, import_file):
    row = f"{HEADERS}{translated.question},十点开门。,{QUESTION},"
    for english, served in [(ANSWER, None), (ANSWER, None), ("At ten.", (QUESTION, "At ten."))]:
        import_file("表.csv", row + english)
        translated.refresh_from_db()
        assert translated.translation == served


def test_rows_with_one_answer_keep_their_versions_and_half_of_one_is_reported(
    domain, editor, import_file
):
    rows = "收费吗,否,,\n要钱吗,否,Is there a fee?,No.\n"
    rows += "能抽烟吗,否,May I smoke?,No.\n在哪里,二楼,Where?,"
    job = import_file("表.csv", HEADERS + rows)
    entries = domain.entries.order_by("pk")
    assert [(entry.wordings, entry.translation[0]) for entry in entries] == [
        (["收费吗", "要钱吗"], "Is there a fee?"),
        (["能抽烟吗"], "May I smoke?"),
    ]
    assert job.left_out_rows.get().reason.startswith("An English version needs both")
    assert '<p lang="en"><span>May I smoke?' in editor.get(entries[1].get_absolute_url()).text


def test_the_columns_of_a_bilingual_sheet_can_be_chosen(domain, editor, import_file, work):
    job = import_file("表.csv", f"问题,答案,Question,Answer\n几点开门,九点,{QUESTION},{ANSWER}")
    url = f"/d/library/imports/{job.pk}/columns/"
    chosen = {"s0-headers": "1", "s0-A": "question", "s0-B": "answer", "s0-C": "english_question"}
    assert "needs both" in editor.post(url, chosen).text
    editor.post(url, chosen | {"s0-D": "english_answer"})
    work()
    assert domain.entries.get().translation == (QUESTION, ANSWER)


def test_with_no_version_the_chinese_source_is_shown_and_said_to_be(domain, add_document, reply_to):
    add_document(domain)
    reply = reply_to("How long is the loan period for borrowing books?")
    assert reply.answer.startswith(NOTICE)
    assert "三十日" in reply.answer
    assert reply.as_json()["citations"][0]["clause"] == "第三条"


def test_it_declines_in_english_when_nothing_fits(domain, add_document, translated, reply_to):
    add_document(domain)
    reply = reply_to("Who won the football match on Sunday?")
    assert (reply.outcome, reply.answer.isascii()) == ("declined", True)
