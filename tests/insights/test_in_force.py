"""Dates in force and caution, as an asker meets them."""

from datetime import timedelta

from django.utils import timezone

from apps.bank.actions import edit
from apps.bank.models import Entry
from apps.chat.actions.ask import ask
from apps.chat.models import Exchange
from apps.documents.models import Passage
from apps.insights.models import Policy, Term
from tests.samples import LOAN_ANSWER, LOAN_QUESTION


def reply(domain, question=LOAN_QUESTION):
    return ask(domain, question, Exchange.Channel.API).reply


def set_term(document, first=None, last=None):
    today = timezone.localdate()
    first_day, last_day = (None if n is None else today + timedelta(n) for n in (first, last))
    Term(document=document, first_day=first_day, last_day=last_day).save()


def test_a_document_is_cited_only_within_its_dates(domain, add_document):
    document = add_document(domain)
    for dates in [{"first": 1}, {"last": -1}]:
        set_term(document, **dates)
        for question in (LOAN_QUESTION, "青川市图书馆借阅规则第三条"):
            given = reply(domain, question)
            assert (given.answered, given.nearest) == (False, ())
    set_term(document, first=0, last=0)
    assert LOAN_ANSWER in reply(domain).answer


def test_the_bank_withholds_entries_of_a_document_out_of_force(
    domain, add_document, editor, anonymous
):
    document = add_document(domain)
    for question in (LOAN_QUESTION, "图书馆几点开门？"):
        edit.add(domain, edit.Change(question, "见告示。", [], "published"), editor.user)
    passage = Passage.objects.get(text__contains=LOAN_ANSWER)
    Entry.objects.filter(question=LOAN_QUESTION).update(passage=passage)
    assert reply(domain).entry
    set_term(document, last=-1)
    assert not reply(domain).answered
    assert reply(domain, "图书馆几点开门？").entry
    assert LOAN_QUESTION not in anonymous.get("/d/library/faq/").text
    assert anonymous.get("/d/library/faq/suggest/", {"q": "借阅期限"}).json() == {"questions": []}


def test_caution_decides_whether_it_answers(domain, add_document):
    add_document(domain)
    assert reply(domain).answered
    Policy(domain=domain, least_confidence=1).save()
    assert not reply(domain).answered
    vague = "借书证丢了去哪里补办？"
    Policy(domain=domain, least_confidence=None).save()
    assert not reply(domain, vague).answered
    Policy(domain=domain, least_confidence=0).save()
    assert reply(domain, vague).answered
