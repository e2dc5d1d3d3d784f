import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import LENDING_RULES
from wenqu.parsing import parse_document
from wenqu.parsing.language import foreign_language_of

ENGLISH = "The pool opens at nine every day. Children under eight must come with an adult.\n"
RUSSIAN = "Бассейн открывается в девять часов утра и закрывается в шесть часов вечера.\n"
STANDARD = (
    "# 泳池水质标准\nStandard for the quality of water in public swimming pools\n\n"
    "1.0.1 池水的浑浊度 turbidity of water 不应大于1NTU，pH值应为7.2～7.8。\n"
)
NUMBERS = "Clear span in mm,Design load in kN,Steel grade\n" + "".join(
    f"{1000 + 50 * n},{n * 1.25},Q{235 + n}B\n" for n in range(30)
)
WORDS = "Ticket,Day,Price\nAdult,Monday,5\nChild,Tuesday,3\nSenior,Wednesday,4\n"


def found(source, language, name="a.md"):
    data = source.encode() if isinstance(source, str) else source
    return parse_document(data, name, language).foreign_language


@pytest.mark.parametrize(
    ("source", "language", "foreign"),
    [
        (ENGLISH, "zh", "en"),
        (ENGLISH.upper(), "zh", "en"),
        (f"{ENGLISH}Ask for Mr Wang (王) at the desk.", "zh", "en"),
        (LENDING_RULES, "en", "zh"),
        (f"Lending Rules\n{LENDING_RULES}", "en", "zh"),
        (RUSSIAN, "zh", "und"),
        (RUSSIAN, "en", "und"),
    ],
)
def test_a_file_in_another_language_is_named_so(source, language, foreign):
    assert found(source, language) == foreign


def test_garbled_text_is_not_passed_over():
    source = "游泳池每天上午九点开放，晚上六点关闭。八岁以下的儿童必须由成人陪同。\n" * 3
    assert found(source.encode("gbk").decode("cp1252", "ignore"), "en", "a.txt") == "und"


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize(
    ("source", "name"),
    [
        (f"{ENGLISH}\n泳池每天九点开放。八岁以下的儿童须由成人陪同。", "a.md"),
        (STANDARD, "a.md"),
        (NUMBERS, "load table.csv"),
        (NUMBERS, "荷载表.csv"),
        (WORDS, "a.csv"),
        ("Opening hours", "a.txt"),
    ],
    ids=["bilingual", "standard", "numbers", "named numbers", "single words", "too short"],
)
def test_mixed_files_and_tables_of_numbers_pass(source, name, language):
    assert found(source, language, name) == ""


def test_a_long_document_is_judged_by_all_of_it():
    english = [f"Rule {n} is about the pool." for n in range(1500)]
    chinese = [f"第{n}条是关于泳池的。" for n in range(1500)]
    assert foreign_language_of(english, "zh") == "en"
    assert foreign_language_of(english + chinese, "zh") == ""


@given(st.lists(st.text(max_size=40), max_size=5), st.sampled_from(["zh", "en"]))
def test_a_domains_own_language_is_never_foreign(texts, language):
    assert foreign_language_of(texts, language) in {"", "zh", "en", "und"} - {language}
