"""Every shape of reply, as the page shows it."""

import uuid

import pytest
from django.template.loader import render_to_string

from apps.chat.actions.ask import Turn
from apps.domains.models import Domain
from wenqu.answering.library import Document, Source
from wenqu.answering.reply import Alternative, Citation, Outcome, Part, Record, Reply
from wenqu.parsing.passage import Passage


def cite(text, highlight=None, superseded=False, **place):
    document = Document(1, "rules.md", "Rules", superseded)
    return Citation(Source(7, document, Passage(text, **place)), highlight)


def shown(answer="Yes.", outcome=Outcome.ANSWERED, question="Why?", **fields):
    turn = Turn(question, Reply(outcome, (Part(answer, "passage"),), **fields), "", uuid.uuid4())
    context = {"turn": turn, "domain": Domain(slug="library"), "csrf_token": "token"}
    return render_to_string("chat/reply.html", context)


def test_a_passage_with_its_place_and_highlight():
    text = shown(citations=(cite("期限为三十日。", (3, 6), clause="第三条", page=12),))
    assert "期限为<mark>三十日</mark>。" in text
    assert all(part in text for part in ("Rules", "第三条", "page 12", "/passages/7/"))


@pytest.mark.parametrize(
    ("kind", "label"), [("entry", "Published answer"), ("triple", "Recorded fact")]
)
def test_a_record_has_no_link(kind, label):
    text = shown(citations=(Record(kind, 3, "what was recorded", "facts.csv"),))
    assert all(part in text for part in (label, "what was recorded", "facts.csv"))
    assert "/passages/" not in text


def test_an_alternative_says_when_it_is_superseded():
    other = Alternative("Sixty days.", (cite("Sixty days.", (0, 5), superseded=True),))
    text = shown(alternatives=(other,))
    assert all(part in text for part in ("say differently", "<mark>Sixty</mark>", "Superseded"))


def test_choices_are_buttons_and_are_not_rated():
    text = shown(outcome=Outcome.CLARIFY, suggestions=("This?", "That?"))
    assert '<button name="question" value="That?">' in text
    assert "Did this help?" not in text


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("为五年。", '">五年</strong>'), ("十五年或五年。", ">十五年或五年。</span>")],
)
def test_the_point_is_bold_only_where_its_place_is_sure(answer, expected):
    assert expected in shown(answer, short_answer="五年")


def test_all_of_it_stays_text():
    odd = '"><i>'
    citation = cite(odd * 3, (5, 10), clause=odd)
    text = shown(
        f"{odd}1",
        question=odd,
        short_answer=odd,
        citations=(citation, cite(odd), Record("triple", 1, odd, odd)),
        alternatives=(Alternative(odd, (citation,)),),
        nearest=(citation,),
        suggestions=(odd,),
    )
    assert "<i>" not in text
    assert "&amp;lt;" not in text
