from dataclasses import replace

import pytest

from apps.bank.actions.add_drafts import Proposal, add_drafts, find_twins
from apps.bank.actions.edit import publish_unreviewed
from apps.bank.actions.record import changing
from apps.bank.actions.return_to_review import return_to_review
from apps.bank.models import Doubt, Origin

SPAN = Proposal("青川大桥的主跨是多少？", "428米", Origin.TRIPLE, "青川大桥 主跨 428米", (8, 12))
LONGER = replace(SPAN, answer="500米", evidence="青川大桥 主跨 500米")
REWORDED = replace(SPAN, question="请问青川大桥的主跨是多少呢？")


def add(domain, *proposals):
    return add_drafts(domain, proposals, find_twins(domain, proposals))


def test_a_draft_needs_no_passage_and_is_added_once(domain):
    (first,), (second,) = add(domain, SPAN), add(domain, SPAN)
    assert (first.is_new, second.is_new, second.entry) == (True, False, first.entry)
    assert (first.entry.status, first.entry.short_answer) == ("draft", "428米")


def test_a_rewording_joins_the_draft_with_its_answer(domain):
    add(domain, SPAN)
    add(domain, REWORDED)
    assert domain.entries.get().similar_questions == [REWORDED.question]


def test_a_question_about_something_else_stays_apart(domain):
    add(domain, replace(SPAN, question="1号桥的主跨是多少？"))
    add(domain, replace(SPAN, question="2号桥的主跨是多少？"))
    assert domain.entries.count() == 2


@pytest.mark.parametrize(
    "fields", [{"status": "rejected"}, {"question": "桥有多长？", "answer": "很长。"}]
)
def test_what_an_editor_decided_is_left_alone(domain, change, fields):
    entry = change(add(domain, SPAN)[0].entry, **fields)
    add(domain, SPAN, REWORDED)
    assert domain.entries.get().content() == entry.content()


def test_changed_evidence_makes_way_for_the_new_answer(domain, change):
    entry = change(add(domain, SPAN)[0].entry, status="published")
    with changing(domain):
        return_to_review(entry, Doubt.CHANGED, LONGER.evidence)
    assert (entry.status, entry.former_evidence) == ("draft", SPAN.evidence)
    assert add(domain, LONGER)[0].is_new


def test_evidence_that_comes_back_lifts_the_doubt(domain):
    entry = add(domain, SPAN)[0].entry
    with changing(domain):
        return_to_review(entry, Doubt.DELETED)
    add(domain, SPAN)
    assert list(domain.entries.values_list("doubt", "evidence")) == [("", SPAN.evidence)]


def test_publishing_unread_passes_over_what_people_touched_or_must_see(domain, change):
    proposals = [replace(SPAN, question=f"{n}号桥的主跨是多少？") for n in range(3)]
    fresh, edited, doubted = (placed.entry for placed in add_drafts(domain, proposals))
    change(edited, answer="待核实。")
    with changing(domain):
        return_to_review(doubted, Doubt.DELETED)
    assert publish_unreviewed(domain) == 1
    assert list(domain.entries.published()) == [fresh]
