import pytest

from wenqu.answering.reply import Part
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.evidence import Evidence
from wenqu.sentences.generator import Sentence
from wenqu.sentences.qualifiers import qualified

KAYAK = "Hire | Boat: Kayak; Fee: £9; "
FERRY = "收费表｜项目: 渡船登记证；收费标准: 20；"


def evidence(row, answer, question=""):
    span = row.index(answer), row.index(answer) + len(answer)
    return Evidence(question, "", Passage(row, is_row=True), span, "fact")


def finished(text, row, answer, language="en"):
    return qualified(Sentence((Part(text, "passage"),)), evidence(row, answer), Pack(language)).text


@pytest.mark.parametrize(
    ("cells", "added"),
    [
        ("Charging basis: half a day", " (half a day)"),
        ("Notes: Adults only; cash only.; Jetty: North", " (Adults only; cash only)"),
        ("Unit: per hour; Remarks: plus VAT", " (per hour; plus VAT)"),
        ("Notes: n/a; Remarks: —", ""),
        ("Unit price: £3; Jetty: North", ""),
    ],
)
def test_a_figure_brings_its_unit_and_remark(cells, added):
    assert finished("A kayak costs £9.", KAYAK + cells, "£9") == f"A kayak costs £9{added}."


def test_what_the_sentence_says_is_not_said_again():
    said = "A kayak costs £9 per hour."
    assert finished(said, KAYAK + "Basis: Per hour", "£9") == said


def test_a_name_needs_no_unit():
    said = "The boat is a kayak."
    assert finished(said, KAYAK + "Basis: per hour", "Kayak") == said


def test_a_chinese_figure_brings_its_unit():
    said = finished("渡船登记证的收费标准为20。", FERRY + "计费单位: 元/本；备注: 无", "20", "zh")
    assert said == "渡船登记证的收费标准为20（元/本）。"


def test_the_writers_sentence_says_what_the_fee_buys():
    asked = evidence(KAYAK + "Basis: ten trips", "£9", "What is the fee for a kayak?")
    said = Clerk(Pack("en")).word(asked, None).sentence.text
    assert "£9" in said
    assert "ten trips" in said
    assert "per trip" not in said
