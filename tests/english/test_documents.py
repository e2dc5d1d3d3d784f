import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parsing.files import column, docx, paragraph, pdf
from wenqu.parsing import parse_document
from wenqu.parsing.conventions import conventions
from wenqu.parsing.passage import Passage
from wenqu.parsing.references import anchor, references
from wenqu.sheets import records

RULES = conventions("en")
SENTENCE = (
    "The tenant must pay the rent that is set under Section 4 of this lease within thirty (30) "
    "days, or else a late fee of 1.5 percent is due to the Harbour Trust as the landlord's agent."
)


def read(source, name="a.txt"):
    return parse_document(source.encode() if isinstance(source, str) else source, name, "en")


def outline(source, name="a.txt"):
    return [(p.heading, p.clause, p.text) for p in read(source, name).passages]


@pytest.mark.parametrize(
    ("opening", "label"),
    [
        ("Section 4.", "Section 4"),
        ("SEC. 4.", "Section 4"),
        ("§ 12A", "Section 12A"),
        ("ARTICLE IV —", "Article IV"),
        ("Section 4(1)", "Section 4"),
        ("Rule 7:", "Rule 7"),
        ("3.2.1", "3.2.1"),
        ("Section 3.2", "3.2"),
        ("§ 1910.23", "1910.23"),
        ("Section 4 of", ""),
        ("1.5 GB", ""),
    ],
)
def test_clause_numbers(opening, label):
    assert read(f"{opening} Data may be kept.").passages[0].clause == label


def test_parts_sections_and_items():
    source = """Dog Act
PART 1 — LICENCES
Section 1. Who needs one
An owner must:
(a) hold a licence; and
(b) show it to:
(i) an officer.
Section 2. A licence lasts a year.
Schedule 1
The fee is $5."""
    assert read(source).title == "Dog Act"
    assert outline(source) == [
        (
            "PART 1 — LICENCES > Section 1. Who needs one",
            "Section 1",
            "An owner must:\n(a) hold a licence; and\n(b) show it to:\n(i) an officer.",
        ),
        ("PART 1 — LICENCES", "Section 2", "Section 2. A licence lasts a year."),
        ("Schedule 1", "", "The fee is $5."),
    ]


def test_numbers_that_run_through_a_document_are_sections_and_other_numbers_are_items():
    source = (
        "Lease\n1. Rent\nPay like this:\n1. Log in.\n2. Click pay.\n2. Pets\nNone.\n3. Keys\nTwo."
    )
    assert outline(source) == [
        ("1. Rent", "Section 1", "Pay like this:\n1. Log in.\n2. Click pay."),
        ("2. Pets", "Section 2", "None."),
        ("3. Keys", "Section 3", "Two."),
    ]
    steps = "To pay:\n1. Log in.\n2. Choose a card.\n3. Click pay."
    assert outline(steps) == [("", "", steps)]


def test_a_numbered_part_of_a_sentence_stays_with_it():
    source = "4.1 The tenant must:\n4.1.1 pay rent; and\n4.1.2 keep quiet."
    assert outline(source) == [("", "4.1", source)]


def test_a_heading_that_nothing_marks():
    source = "Staff Guide\n\nHoliday\n-------\nYou get 25 days.\n\nSick pay\n\nIt lasts six weeks."
    assert outline(source) == [
        ("Holiday", "", "You get 25 days."),
        ("Sick pay", "", "It lasts six weeks."),
    ]


@given(st.integers(55, 100), st.sampled_from(["a.txt", "a.md"]))
def test_wrapping_changes_nothing(width, name):
    wrapped = textwrap.fill(f"2.1 {SENTENCE}", width)
    assert outline(f"{wrapped}\n\n2.2 Done.", name)[0] == ("", "2.1", f"2.1 {SENTENCE}")


def test_an_address_is_not_a_wrapped_sentence():
    source = "Write to:\nThe Bursar\n12 Mill Lane\nPhone: 555"
    assert outline(source) == [("", "", source)]


def test_pdf_lines_and_hyphens():
    lines = [
        "A member who has lost a card may ask for a new regis-",
        "tration at the desk, if he or she works on a self-",
        "employed basis at the same address in the City of",
        "Lantern Quay. The desk is run by one person, a part-",
        "time clerk, who is there for part of the time.",
    ]
    (passage,) = read(pdf(column(lines)), "a.pdf").passages
    assert "new registration at" in passage.text
    assert "City of Lantern" in passage.text
    assert "self-employed" in passage.text
    assert "part-time clerk" in passage.text


def test_the_same_clauses_from_word_and_html():
    lines = ["Article 1. Dues", "Dues are $5.", "Article 2. Votes", "Each member has one."]
    expected = [
        ("Article 1. Dues", "Article 1", lines[1]),
        ("Article 2. Votes", "Article 2", lines[3]),
    ]
    assert outline(docx("".join(map(paragraph, lines))), "a.docx") == expected
    assert outline("".join(f"<p>{line}</p>" for line in lines), "a.html") == expected


def test_windows_text():
    assert (
        "£5 at the café’s" in read("Pay £5 at the café’s desk.".encode("cp1252")).passages[0].text
    )


def test_a_row_names_its_table():
    source = (
        "Fees apply.\n\nTABLE 2: Pre- and post-sale fees\n\n| Kind | Fee |\n|-|-|\n| A car | $5 |"
    )
    row = read(source, "a.md").passages[-1]
    assert row.text == "Table 2 Pre- and post-sale fees | Kind: A car; Fee: $5"
    assert anchor(row, RULES) == "Table 2"


def test_long_prose_is_cut_between_sentences_or_else_between_words():
    passages = read(" ".join([SENTENCE] * 12)).passages
    assert len(passages) > 1
    assert all(p.text.endswith("agent.") for p in passages)
    assert {word for p in read("seventeen " * 333).passages for word in p.text.split()} == {
        "seventeen"
    }


def test_references():
    text = (
        "See table 2, section 4(b), clause 3.1 and Article IV of these rules, "
        "sections 8 and 9 of the Dog Control Act 1996 and section 7 of that Act."
    )
    assert [(r.label, r.title) for r in references(Passage(text), RULES)] == [
        *(("Table 2", ""), ("Section 4", ""), ("3.1", ""), ("Article IV", "")),
        ("Section 8", "Dog Control Act 1996"),
    ]


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (
            ".csv",
            "No.,Frequently asked question,Official answer\n1,Is it free?,Yes.\n2,Why?,A gift.",
        ),
        (".csv", "What people ask us,What we tell them\nIs it free?,Yes.\nWhy?,A gift."),
        (".txt", "Q: Is it free?\nA: Yes.\n\nQ2. Why?\nA2. A gift."),
    ],
)
def test_faq_sheets(suffix, source):
    found = records.read_records(source.encode(), suffix, "en", records.Wish()).found
    assert [(p.question, p.answer) for p in found.pairs] == [
        *(("Is it free?", "Yes."), ("Why?", "A gift."))
    ]


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("From: The Clerk\nTo: All owners\nSubject: Fwd: Winter moorings", "Winter moorings"),
        ("MEMO\n\nTO: All owners\nFROM: The Clerk\nRE: Winter moorings", "Winter moorings"),
        ("Syllabus\nSubject: Navigation", "Syllabus"),
        ("OAK QUAY, INC.\nTerms of Mooring", "OAK QUAY, INC.: Terms of Mooring"),
        ("Mooring Rules\nGeneral terms", "Mooring Rules"),
        ("Oak Quay\nOpening hours", "Oak Quay"),
    ],
)
def test_the_title_of_a_letter_or_under_a_letterhead(head, title):
    assert read(f"{head}\n\n{SENTENCE}").title == title


def test_particulars_keep_their_lines_and_their_headings():
    berths = (
        "Annual charge for each metre: £236 with water\nTypical wait for a new berth: Four years"
    )
    source = (
        f"Harbour\n\nBERTHS\n{berths}\n\nSTEP 2: BUOYS\nAnnual charge: £94\n\nANY DOUBTS?\nAsk."
    )
    assert outline(source) == [
        ("BERTHS", "", berths),
        ("STEP 2: BUOYS", "", "Annual charge: £94"),
        ("ANY DOUBTS?", "", "Ask."),
    ]
