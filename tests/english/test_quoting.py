import pytest

from wenqu.answering.quoting import joined, quoted
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage

PACK = Pack("en")
BANNED = "(1) No boat shall moor—\n(a) at the slipway; or\n(b) under the bridge."
FEE = "(2) The mooring fee is £6 a night."


def quote(text, answer, kind="fact"):
    span = text.index(answer), text.index(answer) + len(answer)
    return joined(text, quoted("", Passage(text), span, kind, PACK), PACK)


def test_a_list_ends_with_its_subsection():
    assert quote(f"{BANNED}\n{FEE}", "the slipway", "list") == BANNED


def test_a_list_keeps_the_subsection_that_makes_an_exception_to_it():
    whole = f"{BANNED}\n(2) Subsection (1) does not apply to lifeboats."
    assert quote(f"{whole}\n(3) Dogs travel free.", "the slipway", "list") == whole


def test_a_subsection_is_quoted_without_its_number_or_the_lead_in_of_another():
    assert quote(f"{BANNED}\n{FEE}", "£6") == "The mooring fee is £6 a night."


def test_an_item_under_a_lead_in_keeps_its_number():
    text = "These fees apply:\n(1) Mooring is £6.\n(2) Water is £2."
    assert quote(text, "£2") == "These fees apply: … (2) Water is £2."


def test_items_that_are_numbered_like_their_clause_stay_with_it():
    text = "1. Bring these:\n1. a rope\n2. a lamp"
    assert quote(text, "a rope", "list").endswith("a rope\n2. a lamp")


@pytest.mark.parametrize("mark", ["Q: Is there a shop?\nA: ", "(a) ", "* ", "- "])
@pytest.mark.parametrize("kind", ["fact", "list"])
def test_a_whole_sentence_is_quoted_without_its_mark(mark, kind):
    assert quote(f"{mark}We sell rope and oars.", "rope and oars", kind) == "We sell rope and oars."


def test_an_alternative_is_quoted_with_the_first_choice():
    text = "You can moor for a week. Or pay £90 for the season."
    assert quote(text, "£90") == text
