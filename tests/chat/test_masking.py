import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.text.masking import mask

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
FORMS = {
    "identity": r"[1-8][0-9]{5}( ?)(19|20)[0-9]{2}0[1-9][12][0-9]\1[0-9]{3}[0-9Xx]",
    "old identity": r"[1-8][0-9]{7}0[1-9][12][0-9]{4}",
    "passport": r"[EGeg][0-9]{8}|E[A-H][0-9]{7}|[DSP]E[0-9]{7}",
    "mobile": r"1[3-9][0-9]([ -]?)[0-9]{4}\1[0-9]{4}",
    "landline": r"0(10|2[0-9]|[3-9][0-9]{2})[ -]?[2-9][0-9]{6,7}",
    "international": r"\+[1-9][0-9]? [0-9]{3} [0-9]{3} [0-9]{4}",
}
prose = st.text("我的是请问可以办理吗，。 \n", max_size=8)


@pytest.mark.parametrize("form", FORMS)
@given(st.data(), prose, prose, st.booleans())
def test_a_number_is_hidden_wherever_and_however_it_is_typed(form, data, before, after, wide):
    number = data.draw(st.from_regex(FORMS[form], fullmatch=True))
    typed = number.translate(FULL_WIDTH) if wide else number
    stars = "".join("*" if character.isalnum() else character for character in typed)
    assert mask(before + typed + after, "zh") == before + stars + after


@given(st.text() | st.text("0123456789 -+.()EX电话", max_size=60))
def test_only_letters_and_digits_change_and_only_to_stars(text):
    for typed, kept in zip(text, mask(text, "zh"), strict=True):
        assert kept == typed or (kept == "*" and not typed.isspace())


@pytest.mark.parametrize(
    "text",
    [
        "GB 50010-2010第8.2.1条",
        "GB50016-2014 JGJ3-2010 GB/T 50344-2019",
        "2012年6月30日，2013-07-01起施行",
        "热线12308",
        "C30 HRB400 1.05m 300 400 500 600",
        "罚款1000000元",
        "0.00012345678901",
    ],
)
def test_the_figures_of_a_regulation_stay(text):
    assert mask(text, "zh") == text
