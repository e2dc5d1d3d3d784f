"""What is settled about an English question before any model is asked."""

import pytest

from wenqu.answering.clauses import named_clause, quote_clause
from wenqu.answering.library import Document, Source
from wenqu.answering.quoting import joined, quoted
from wenqu.answering.reply import Outcome, Part, Reply
from wenqu.answering.respelling import respelt
from wenqu.answering.scope import scope_of
from wenqu.checking.conflicts import conflicts_among
from wenqu.checking.judging import is_right
from wenqu.conversation.smalltalk import smalltalk
from wenqu.conversation.topic import topic_of
from wenqu.packs import Pack
from wenqu.parsing import parse_document
from wenqu.parsing.passage import Passage
from wenqu.questions.matcher import conflict, substitutes
from wenqu.reading.quantities import has_wrong_unit
from wenqu.reading.question_form import possible_kinds, stated_polarity

PACK = Pack("en")
TEXTS = [
    "Ontario Dog Control Act 1996\nSection 1. Dogs need a tag.\nSection 4. Tags cost $5.",
    "Alberta Dog Control Act\nSection 1. Dogs need a chip.",
    "Refund Policy\n4. Tickets\n4.1 Tickets are refunded.\n4.2 Food\n4.2.1 Food is not.",
    "Chess Club Bylaws\nARTICLE I. Name\nSection 1. It is the Club.\n"
    "ARTICLE II. Dues\nSection 1. Dues are $9.\nSection 2. They are due in May.",
]


class Shelf:
    def __init__(self):
        parsed = [parse_document(text.encode(), "a.txt", "en") for text in TEXTS]
        self.documents = [Document(n, "a.txt", each.title) for n, each in enumerate(parsed)]
        pairs = [(d, p) for d in self.documents for p in parsed[d.id].passages]
        self.all = [Source(n, *pair) for n, pair in enumerate(pairs)]

    def clause(self, label, among=None):
        return [source for source in self.all if source.passage.clause == label]


SHELF = Shelf()


def clause_of(question):
    return named_clause(question, scope_of(question, SHELF.documents, PACK), SHELF, PACK)


@pytest.mark.parametrize(
    ("question", "allowed", "rest"),
    [
        ("Under the refund policy, is food refunded?", {2}, "is food refunded?"),
        ("Is food covered according to the Refund Policy?", {2}, "is food covered?"),
        ("What do the club bylaws say about dues?", {3}, "what do the documents say about dues?"),
        (
            "What is the refund policy for food?",
            {0, 1, 2, 3},
            "what is the refund policy for food?",
        ),
        ("Do dogs need a tag in Toronto?", {0, 2, 3}, "do dogs need a tag in toronto?"),
    ],
)
def test_a_named_document_or_place_narrows_the_search(question, allowed, rest):
    scope = scope_of(question, SHELF.documents, PACK)
    assert (scope.allowed, scope.rest) == (allowed, rest)


def test_a_local_rule_is_asked_without_its_place():
    scope = scope_of("Do dogs need a tag in Ontario?", SHELF.documents, PACK)
    assert scope.asked_of(SHELF.all[0], PACK) == "do dogs need a tag?"


def test_a_law_that_is_not_here_is_not_answered_from_another():
    scope = scope_of("Under the Cat Welfare Act, what do tags cost?", SHELF.documents, PACK)
    assert not any(scope.admits(source, PACK) for source in SHELF.all)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What does Section 4 of the Dog Control Act say?", "Section 4. Tags cost $5."),
        ("Ontario Dog Control Act §4(a)", "Section 4. Tags cost $5."),
        ("Show me clause 4.1", "4.1 Tickets are refunded."),
        ("refund policy 4.1", "4.1 Tickets are refunded."),
        ("what does 4.2.1 say", "4.2.1 Food is not."),
        ("Read rule four of the refund policy", "4.1 Tickets are refunded.\n4.2.1 Food is not."),
        ("What is Article II, Section 1?", "Section 1. Dues are $9."),
        (
            "What does Article 2 of the club bylaws say?",
            "Section 1. Dues are $9.\nSection 2. They are due in May.",
        ),
    ],
)
def test_a_clause_is_quoted_with_its_parts(question, answer):
    clause = clause_of(question)
    assert clause.bare
    assert quote_clause(clause, PACK).answer == answer


def test_each_choice_of_an_ambiguous_clause_leads_to_one():
    reply = quote_clause(clause_of("What does Section 1 say?"), PACK)
    assert reply.outcome is Outcome.CLARIFY
    assert [quote_clause(clause_of(choice), PACK).answer[11:] for choice in reply.suggestions] == [
        *("Dogs need a tag.", "Dogs need a chip.", "It is the Club.", "Dues are $9.")
    ]


def test_a_question_about_a_clause_is_not_a_request_for_it():
    assert not clause_of("Who pays under Section 4?").bare
    assert not clause_of("What does Section 9 say?").sources
    assert clause_of("Is a 4.1 metre van allowed?") is None
    assert clause_of("Is there a rule I should know?") is None


@pytest.mark.parametrize(
    ("question", "polar", "open_"),
    [
        ("can i leave when my visa ends?", True, False),
        ("when i leave, do i pay?", True, False),
        ("within how many days is it due?", False, True),
        ("can you tell me who signs?", True, True),
        ("is it paid monthly or yearly?", True, True),
    ],
)
def test_the_form_of_a_question(question, polar, open_):
    kinds = possible_kinds(question, PACK)
    assert ("yes" in kinds, "fact" in kinds) == (polar, open_)


def test_permission_and_units():
    assert stated_polarity("can i smoke?", "must not smoke", PACK) == "no"
    assert stated_polarity("can i smoke?", "may smoke only outside", PACK) is None
    assert has_wrong_unit("how many days do i have?", "$50", PACK)
    assert has_wrong_unit("how much is the late fee?", "ten working days", PACK)
    assert has_wrong_unit("how much does a kayak weigh?", "£9", PACK)
    assert not has_wrong_unit("how much does a kayak weigh?", "40 pounds", PACK)
    assert not has_wrong_unit("what is the fine?", "40 pounds", PACK)
    assert not has_wrong_unit("how much is the late fee?", "two weeks' rent", PACK)


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("How do I renew my card?", "How do I cancel my card?", True),
        ("What is the maximum stay?", "What is the minimum stay?", True),
        ("Is the fee due in ten days?", "Is the fee due in 30 days?", True),
        ("What if I don't pay?", "What if I pay?", True),
        ("Who gets unpaid leave?", "Who gets paid leave?", True),
        ("What is the fee in New York?", "What is the fee in Texas?", True),
        ("Do I need a visa for Canada?", "Do I need a visa for Japan?", True),
        ("How do I renew my card?", "How can a card be extended?", False),
        ("Is the fee due in ten days?", "Is the fee due in 10 days?", False),
        ("Where is the carpet category?", "Where is the dog bicycle?", False),
    ],
)
def test_near_misses(one, other, differ):
    assert conflict(one, other, PACK) == conflict(other, one, PACK) == differ


def test_a_swapped_word_counts_against_a_match_and_another_form_of_it_does_not():
    assert substitutes("How do I book a tennis court?", "How do I book a squash court?", PACK)
    assert not substitutes("Booking tennis courts", "How can I book a tennis court?", PACK)


def test_only_words_that_no_dictionary_has_are_mended():
    texts = ["the deposit for cars is returned on cancellation."]
    assert respelt("is the depsoit for cats retruned on cancelaton?", texts, [], PACK) == (
        "is the deposit for cats returned on cancellation?"
    )


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("how much is a resident parking permit?", "a resident parking permit"),
        ("how do i book the hall?", "the hall"),
        ("can visitors borrow library laptops in ontario?", "library laptops"),
        ("what is the late fee?", "the late fee"),
        ("how long does that take?", ""),
    ],
)
def test_the_topic(question, topic):
    assert topic_of(question, PACK) == topic


def test_an_item_is_quoted_with_its_lead_in_or_with_its_whole_list():
    text = "(1) Dogs need a tag.\n(2) Bring:\n(a) a photo; and\n(b) a fee of $5.\n"
    span = text.index("a photo"), text.index("; and")

    def quote(question):
        return joined(text, quoted(question, Passage(text), span, "fact", PACK), PACK)

    assert quote("Which picture?") == "(2) Bring:\n(a) a photo; and"
    assert quote("What do I need for a tag?") == "(2) Bring:\n(a) a photo; and\n(b) a fee of $5."


def test_smalltalk():
    assert all(
        smalltalk(said, PACK) for said in ("Hi there!", "Thanks a lot", "Who are you?", "bye")
    )
    assert not any(smalltalk(said, PACK) for said in ("Hi, who is the manager?", "No", "history"))


@pytest.mark.parametrize(
    ("answer", "expected", "right"),
    [
        ("It takes fifteen (15) days.", "15 days", True),
        ("It takes two weeks.", "14 days", True),
        ("It costs $1,500.", "1500 dollars", True),
        ("It costs $150.", "$15", False),
        ("Ask at the start.", "art", False),
        ("It is not refundable.", "refundable", False),
        ("No. Dogs must wait outside.", "no", True),
        ("Notice is required.", "no", False),
    ],
)
def test_judging(answer, expected, right):
    reply = Reply(Outcome.ANSWERED, (Part(answer, "passage"),), answer)
    assert is_right(reply, expected, PACK) == right


def test_two_values_for_one_thing_conflict():
    texts = [
        "The late fee for library books is $2.",
        "Late fees for a library book are five dollars.",
        "The late fee for laptops is $20.",
    ]
    sources = [Source(n, Document(n, "", ""), Passage(text)) for n, text in enumerate(texts)]
    ((one, other),) = conflicts_among(sources, PACK)
    assert [claim.holder.passage.text[slice(*claim.marks[0])] for claim in (one, other)] == [
        *("$2", "five dollars")
    ]
