import pytest

from wenqu.answering.library import Document, Source
from wenqu.parsing.passage import Passage
from wenqu.questions.drafter import load_drafter
from wenqu.questions.passage_question import write_question
from wenqu.questions.standalone import is_sound, standing_alone

SOURCE = Source(1, Document(1, "a.md", "广东省养犬管理条例"), Passage("应当在二十日内登记。"))


@pytest.fixture(scope="module")
def drafts(library):
    return load_drafter("zh").draft(library.all, library)


def test_asks_about_limits_and_definitions_but_not_the_preamble(drafts):
    asked = [draft.source.passage.text[slice(*draft.highlight)] for draft in drafts]
    assert all(any(wanted in a for a in asked) for wanted in ("五年", "2.40m", "渡船停靠"))
    assert "第一条" not in {draft.source.passage.clause for draft in drafts}


def test_each_draft_is_answered_from_its_own_evidence(drafts, ask):
    for draft in drafts:
        assert draft.evidence[0] <= draft.highlight[0] < draft.highlight[1] <= draft.evidence[1]
        assert draft.source in [citation.source for citation in ask(draft.question).citations]


def test_the_most_confident_come_first(drafts):
    confidences = [draft.confidence for draft in drafts]
    assert confidences == sorted(confidences, reverse=True)


def test_a_local_rule_is_asked_about_with_its_place(drafts):
    local = [draft.question for draft in drafts if draft.source.document.name == "浙江.md"]
    assert local
    assert all("浙江" in question for question in local)


def test_a_passage_that_search_cannot_find_yields_nothing(library):
    stranger = Source(999, library.documents[0], Passage("灯塔守护人的任期为三年。"))
    assert load_drafter("zh").draft([stranger], library) == []


def test_copies_a_name_as_the_passage_spells_it():
    text = "HRB400E钢筋的保护层厚度不应小于25mm。"
    question = write_question("", text, (text.index("25"), len(text) - 1), "zh")
    assert "HRB400E" in question
    assert question.endswith("？")


@pytest.mark.parametrize(
    "question",
    [
        "前款规定的登记期限是多久？",
        "应当在二十日内办理什么？",
        "三级犬只多久登记？",
        "养犬应当办理登记。",
    ],
)
def test_refuses_a_question_that_dangles_tells_invents_or_does_not_ask(pack, question):
    assert is_sound("养犬应该在多久内登记？", SOURCE, (3, 6), pack)
    assert not is_sound(question, SOURCE, (3, 6), pack)


def test_names_the_document_that_a_question_points_at(pack):
    assert standing_alone("本条例适用于谁？", SOURCE, pack) == "《广东省养犬管理条例》适用于谁？"


def test_refuses_a_question_that_drops_a_denial(pack):
    source = Source(1, SOURCE.document, Passage("犬只不宜直接带入商场。"))
    assert is_sound("犬只不宜直接带入哪里？", source, (8, 10), pack)
    assert not is_sound("犬只宜直接带入哪里？", source, (8, 10), pack)


def test_refuses_a_question_that_opens_in_the_middle_of_a_word(pack):
    source = Source(1, SOURCE.document, Passage("普通图书的借阅期限为三十日。"))
    assert is_sound("图书的借阅期限是多久？", source, (10, 13), pack)
    assert not is_sound("书的借阅期限是多久？", source, (10, 13), pack)
