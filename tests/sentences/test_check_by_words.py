import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.sentences.check import Fault, fault_in
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.evidence import Evidence
from wenqu.sentences.prompting import prompt_for
from wenqu.sentences.tracing import traced

PACK = Pack("en")
DRAUGHT = (
    "Section 3. A ferry must carry lifebuoys. If it sails at night, its draught should not exceed "
    "1.5 m, unless it is on a rescue. The crew must not drink.",
    "1.5 m",
)
PASSWORDS = (
    "Passwords must have at least 12 characters for standard accounts "
    "and at least 18 characters for administrator accounts.",
    "at least 18 characters",
)
BOND = "A bond shall not exceed four weeks for a room or six weeks for a house.", "six weeks"
STALLS = "A trader shall not sell alcohol, tobacco or live animals.", "tobacco", "no"
REFUND = "Unused tickets are not refundable. Used tickets can't be exchanged.", "not refundable"
AISLES = "Table 3 Aisle width (m) | Parking: angled; One side: 1.55; Both sides: 2.65", "2.65"
FEES = "Table 1 Fees | Permit: Resident; Fee: $40; Deposit: $15", "$40"
LEAVE = "Staff may carry over five days if they ask in writing and the manager agrees.", "five days"
ITEMS = "Visitors must not:\n(a) feed the deer;\n(b) light fires.", "light fires", "no"
POST = "Online orders take five days and postal orders take ten.", "ten"
VISA = "Only students may extend the visa by 30 days.", "30 days"


def evidence(text, answer, kind="fact", question="What is the rule?"):
    start = text.index(answer)
    passage = Passage(text, is_row=" | " in text)
    return Evidence(question, "Harbour Rules", passage, (start, start + len(answer)), kind)


def night(middle="should not exceed 1.5 m", end=", unless it is on a rescue."):
    return f"If a ferry sails at night, its draught {middle}{end}"


@pytest.mark.parametrize(
    ("source", "sentence", "fault"),
    [
        (DRAUGHT, night(), None),
        (DRAUGHT, night(end="."), Fault.CONDITION),
        (DRAUGHT, night(end=", if it is on a rescue."), Fault.CONDITION),
        (DRAUGHT, night().partition(", ")[2], Fault.FORM),
        (DRAUGHT, "The draught should not exceed 1.5 m, unless on a rescue.", Fault.CONDITION),
        (DRAUGHT, night("should not exceed 11.5 m"), Fault.ANSWER),
        (DRAUGHT, night("should not exceed 1.5 mm"), Fault.ANSWER),
        (DRAUGHT, night("should exceed 1.5 m"), Fault.NUMBER),
        (DRAUGHT, night("should be 1.5 m"), Fault.NUMBER),
        (DRAUGHT, night("must not exceed 1.5 m"), Fault.MODAL),
        (DRAUGHT, night("does not exceed 1.5 m"), Fault.MODAL),
        (DRAUGHT, night().replace("ferry", "tanker"), Fault.INVENTED),
        (DRAUGHT, night(end=", unless it is on a rescue, and the crew drink."), Fault.NEGATION),
        (DRAUGHT, night(end=", unless it is not on a rescue."), Fault.NEGATION),
        (DRAUGHT, night(end=", unless it is on a rescue"), Fault.FORM),
        (PASSWORDS, "Passwords for administrator accounts must have at least 18 characters.", None),
        (PASSWORDS, "Passwords must have at least 18 characters.", Fault.CONDITION),
        (PASSWORDS, PASSWORDS[0].replace("at least 12 characters for standard accounts and ", "")
         .replace("administrator", "standard and administrator"), Fault.CONDITION),
        (FEES, "The fee for a resident permit is $40.", None),
        (FEES, "The fee for a resident permit is $40 per resident.", Fault.INVENTED),
        (("Hire | Boat: Kayak; Fee: £9; Basis: half a day", "£9"),
         "The fee for a kayak is £9 per day.", Fault.INVENTED),
        (("Hire | Boat: Kayak; Day: £9; Week: £40", "£9"), "A kayak is £9 per day.", None),
        (("Each rider pays $4.", "$4"), "It costs $4 per rider.", None),
        (BOND, "A bond for a house shall not exceed six weeks.", None),
        (BOND, "A bond for a house must be at most six weeks.", None),
        (BOND, "A bond for a house shall be six weeks.", Fault.NUMBER),
        (BOND, "A bond for a room shall not exceed six weeks.", Fault.CONDITION),
        (STALLS, "A trader shall not sell tobacco.", None),
        (STALLS, "A trader shall sell tobacco.", Fault.NEGATION),
        (STALLS, "A trader may not sell tobacco.", Fault.MODAL),
        (REFUND, "Unused tickets are not refundable.", None),
        (REFUND, "Tickets are not refundable.", Fault.CONDITION),
        (REFUND, "Used tickets are not refundable.", Fault.CONDITION),
        (REFUND, "Unused tickets are not refundable and can be exchanged.", Fault.NEGATION),
        (AISLES, "The aisle width for angled parking on both sides is 2.65 m.", None),
        (AISLES, "The aisle width for angled parking on both sides is 2.65.", Fault.NUMBER),
        (AISLES, "The aisle width for angled parking on both sides is 2.65 cm.", Fault.NUMBER),
        (AISLES, "The aisle width for angled parking on one side is 2.65 m.", Fault.CONDITION),
        (AISLES, "The aisle width on both sides is 2.65 m.", Fault.CONDITION),
        (FEES, "The fee for a resident permit is up to $40.", Fault.NUMBER),
        (FEES, "The fee and deposit for a resident permit are $40.", Fault.CONDITION),
        (FEES, "The fee for a resident permit is $40 and the deposit is £15.", Fault.NUMBER),
        (LEAVE, LEAVE[0].replace("may", "can").replace("if", "provided that"), None),
        (LEAVE, "Staff may carry over five days if they ask in writing.", Fault.CONDITION),
        (LEAVE, LEAVE[0].replace(" and ", " or "), Fault.CONDITION),
        (POST, "Postal orders take ten days.", None),
        (POST, "Online orders take ten days, and postal ones take ten.", Fault.NUMBER),
        (POST, "Online and postal orders take ten days.", Fault.CONDITION),
        (("Dogs may enter, but they must be on a lead.", "Dogs may enter", "yes"),
         "Dogs may enter.", Fault.CONDITION),
        (ITEMS, "Visitors must not light fires.", None),
        (ITEMS, "Visitors must light fires.", Fault.NEGATION),
        (VISA, "Students may extend the visa by 30 days.", Fault.NEGATION),
        (VISA, "Only students may extend the visa to 30 days.", Fault.NUMBER),
    ],
)  # fmt: skip
def test_a_sentence_passes_only_with_its_meaning_whole(source, sentence, fault):
    assert fault_in(sentence, evidence(*source), PACK) == fault


SHIPS = evidence("Vessels must fly the flag.", "the flag", question="What do tankers have to fly?")
TANKER = Fact("tanker", "IsA", "vessel")


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("A tanker is a vessel, and vessels must fly the flag.", None),
        ("Tankers are vessels, and vessels must fly the flag.", None),
        ("A vessel is a tanker, and vessels must fly the flag.", Fault.FACT),
        ("A tanker is part of a vessel, and vessels must fly the flag.", Fault.FACT),
        ("A tanker is a vessel, and the flag must fly.", Fault.FACT),
        ("A tanker is a vessel, and vessels may fly the flag.", Fault.MODAL),
    ],
)
def test_a_fact_is_stated_as_it_is_known(sentence, fault):
    assert fault_in(sentence, SHIPS, PACK, [TANKER]) == fault


def test_a_fact_that_was_not_given_is_invented():
    sentence = "A tanker is a vessel, and vessels must fly the flag."
    assert fault_in(sentence, SHIPS, PACK) is Fault.INVENTED


def test_parts_say_where_each_word_is_from():
    parts = traced("Tankers are vessels, and so must fly the flag.", SHIPS, [TANKER], PACK)
    assert [(part.text.strip(), part.source) for part in parts] == [
        ("Tankers", "question"),
        ("are", "vocabulary"),
        ("vessels", "knowledge"),
        (", and so", "vocabulary"),
        ("must fly the flag.", "passage"),
    ]


def test_the_writer_is_shown_the_verdict_the_answer_and_the_facts():
    asked = evidence("Keep left. Vessels must not anchor here.", "Vessels must not anchor", "no")
    prompt = prompt_for(asked, [TANKER], PACK)
    assert prompt.text == (
        "No. Keep left. Vessels must not anchor here. Facts: tanker is a kind of vessel."
    )
    assert prompt.text[slice(*prompt.span)] == asked.answer


PIECES = [*"()|;:,.\n$\u200b İ²", " if ", " not ", "can't", "must ", "5", "up to ", " and ", "days"]
ODD = st.lists(st.sampled_from([*PIECES, " | ", "(a) "]), max_size=10).map("".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(ODD, ODD, ODD, st.sampled_from(["fact", "no"]))
def test_any_text_is_judged_and_a_new_number_never_passes(before, answer, after, kind):
    text = f"{before}x{answer}{after}"
    asked = evidence(text, f"x{answer}", kind)
    fault_in(f"The {text}.", asked, PACK)
    assert fault_in(f"The 77 {text}.", asked, PACK)
    assert "".join(part.text for part in traced(text, asked, (), PACK)) == text


def test_a_word_of_the_passage_cannot_take_anothers_place():
    text = "Ferries run during school holidays but stop for public holidays."
    evidence = Evidence("When do they run?", "", Passage(text), (0, 11), "yes")
    assert fault_in(text, evidence, PACK) is None
    assert fault_in(text.replace("school", "public"), evidence, PACK) is Fault.INVENTED


def test_a_row_is_quoted_if_its_column_says_who_may():
    row = evidence("Flags | Flag: Amber; Who may row: Senior crews only", "Senior crews only")
    said = "Flags with a flag of Amber may row Senior crews only."
    assert fault_in(said, row, PACK) is Fault.CONDITION


def test_a_row_keeps_the_whole_header_of_its_answer():
    row = evidence("Droughts | Stage: watch; Cut in daily limit: 10%", "10%")
    assert fault_in("The daily limit for a watch stage is 10%.", row, PACK) is Fault.CONDITION
    assert fault_in("The cut in the daily limit for a watch stage is 10%.", row, PACK) is None


def test_a_limit_holds_for_each_amount_of_its_list():
    text = "A shed shall be at least 3 m from a house, 1 m from a fence and 9 m from a pond."
    own = evidence(text, "9 m")
    assert fault_in("A shed shall be 9 m from a pond.", own, PACK) is Fault.NUMBER
    assert fault_in("A shed shall be at least 9 m from a pond.", own, PACK) is None


def test_a_sentence_that_leans_on_the_one_before_is_quoted_with_it():
    text = "Lockers are free. Keys are held for a week. After that, ask the porter."
    own = evidence(text, "the porter")
    assert fault_in("After that, ask the porter.", own, PACK) is Fault.FORM
    assert [text[a:b] for a, b in own.quotation(PACK)] == [text.removeprefix("Lockers are free. ")]


def test_a_particular_takes_no_words_from_its_neighbours():
    text = "Phones stay in lockers.\nFirst offence: written warning\nSecond offence: suspension"
    own = evidence(text, "suspension")
    assert "warning" not in prompt_for(own, (), PACK).text
    assert fault_in("A second offence means suspension.", own, PACK) is None
    mixed = "The second offence of a written warning is suspension."
    assert fault_in(mixed, own, PACK) is Fault.CONDITION


@pytest.mark.parametrize(
    ("text", "is_quoted"),
    [
        ("Form: HR-22\nHeard by: the Panel", True),
        ("• Heard by: the Panel", True),
        ("Note: appeals are heard by the Panel.", False),
        ("Appeals | Stage: first; Heard by: the Panel", False),
    ],
)
def test_a_particular_that_is_no_sentence_is_quoted(text, is_quoted):
    wording = Clerk(PACK).word(evidence(text, "the Panel", question="Who hears appeals?"), None)
    assert (wording.why == "list") == is_quoted


def test_a_parent_bullet_does_not_run_into_its_item():
    own = evidence("• By train\n\u2003• You can claim £45 a month.", "£45")
    assert prompt_for(own, (), PACK).text.startswith("• By train: ")
