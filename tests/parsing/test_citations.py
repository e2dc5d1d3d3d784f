"""What a passage carries beside its text: figures, formulas, notes and references."""

from io import BytesIO

import docx as word
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parsing.files import column, docx, opened, passages, pdf, picture, printed, run
from wenqu.parsing import Passage
from wenqu.parsing.conventions import conventions
from wenqu.parsing.formulas import Formulas
from wenqu.parsing.passage import Formula
from wenqu.parsing.references import references


def test_a_word_picture_goes_with_its_caption_and_stays_cropped():
    document, buffer = word.Document(), BytesIO()
    document.add_paragraph("第一条 入口见图1。")
    document.add_heading("第二章 附图")
    fill = document.add_picture(BytesIO(picture(200, 100)))._inline.xpath(".//pic:blipFill")[0]
    fill.append(fill.makeelement(fill[0].tag.replace("blip", "srcRect"), r="25000"))
    document.add_picture(BytesIO(picture(16, 16)))
    document.add_paragraph("图1 入口")
    document.save(buffer)
    clause, caption = passages(buffer.getvalue(), "a.docx")
    assert (clause.figures, caption.text) == ((), "图1 入口")
    assert [opened(figure.data).size for figure in caption.figures] == [(150, 100)]


def test_a_drawing_in_a_pdf_is_cut_out_above_its_caption():
    drawing = "200 500 m 400 500 l 300 600 l f "
    page = printed("第一条 屋面形状见图1。") + drawing + printed("图1 屋面", 280, 330)
    first, second = passages(pdf(page + printed("第二条 周一闭馆。", top=360)), "a.pdf")
    [figure] = first.figures
    assert figure.width / figure.height == pytest.approx(1.9, abs=0.1)
    assert second.figures == ()


def test_a_paragraph_runs_on_past_a_footnote():
    body = column(
        ["泳池每周一闭馆消毒，当天不接待散客，"] * 2 + ["其余日期的开放时间为每天上午九时至下"]
    )
    note = printed("① 节假日另行通知。", top=700, size=8)
    found = "\n".join(p.text for p in passages(pdf(body + note, printed("午六时。")), "a.pdf"))
    assert found.endswith("九时至下午六时。\n① 节假日另行通知。")


def test_formulas_keep_their_latex():
    source = "第一条 式中$f_c$为强度：\n\n$$\nN=\\frac{A}{2}\n$$\n\n第二条 rfc与$10^{3}$无关。"
    first, second = passages(source)
    assert first.formulas == (Formula("fc", "f_c"), Formula("N=A/2", r"N=\frac{A}{2}"))
    assert second.formulas == ()


def test_a_word_equation_becomes_latex():
    script = f"<w:sSub><w:e>{run('f')}</w:e><w:sub>{run('y')}</w:sub></w:sSub>"
    equation = f"<w:f><w:num>{script}</w:num><w:den>{run('2')}</w:den></w:f>"
    [passage] = passages(docx(f"<w:p>{run('取')}<w:oMath>{equation}</w:oMath></w:p>"), "a.docx")
    assert passage.formulas == (Formula("fy/2", r"\frac{{f}_{y}}{2}"),)


@given(st.text("ab1+甲", max_size=30), st.lists(st.text("ab1+", min_size=2, max_size=4)))
def test_formulas_are_found_in_place_and_never_overlap(text, written):
    end = 0
    for start, formula in Formulas(Formula(each, "a_b") for each in written).places(text):
        assert start >= end
        assert text[start : (end := start + len(formula.text))] == formula.text


def test_a_tables_notes_travel_with_each_row():
    found = passages("表1 票价\n|票种|价格|\n|-|-|\n|成人|30|\n|儿童|15|\n\n注：雨天半价。")
    assert [p.notes for p in found if p.is_row] == ["注：雨天半价。"] * 2


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("第三条 荷载应按表 5.1.1 采用，见图A.2。", ["表5.1.1", "图A.2"]),
        ("第三条 依照本办法第十条第一款、第十二条之一处理。", ["第十条", "第十二条之一"]),
        ("应符合本规范第4.2.1条和第4.2.3条的规定，并按5.3执行。", ["4.2.1", "4.2.3", "5.3"]),
        (
            "依照《护照法》第五条、第六条和本法第七条办理。",
            ["护照法第五条", "护照法第六条", "第七条"],
        ),
        ("依照刑法第十条处罚，并符合GB 50009-2012表5.1.1。", []),
        ("第三条 职工代表3人，按1.5倍计。\n图2 入口", []),
    ],
)
def test_references_are_told_from_own_numbers_and_unnamed_documents(text, meant):
    found = references(Passage(text, clause="第三条"), conventions("zh"))
    assert [reference.title + reference.label for reference in found] == meant
