"""Slides, worksheets and the formats that need LibreOffice."""

from io import BytesIO

import pytest
from openpyxl import Workbook
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm

from tests.parsing.files import archive, passages, picture, texts
from tests.web_server import serving
from wenqu.parsing import UnreadableFile, libreoffice

RTF = rb"{\rtf1\ansi Load is 10{\super 3} kN.\par}"


def written(file):
    buffer = BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def slide(deck, title):
    made = deck.slides.add_slide(deck.slide_layouts[5])
    made.shapes.title.text = title
    return made


def test_slides_are_read_from_the_top_down_with_their_numbers_and_notes():
    deck = Presentation()
    slide(deck, "草稿").element.set("show", "0")
    first = slide(deck, "第一节 水质")
    lower = first.shapes.add_textbox(0, Cm(9), Cm(9), Cm(2)).text_frame.paragraphs[0]
    for text, baseline in (("菌落少于10", "0"), ("3", "30000"), ("个。", "0")):
        run = lower.add_run()
        run.text = text
        run.font._element.set("baseline", baseline)
    look = lower._p.get_or_add_pPr()
    look.append(look.makeelement(look.tag[:-3] + "buAutoNum", type="arabicPeriod", startAt="3"))
    first.shapes.add_group_shape().shapes.add_textbox(0, Cm(4), Cm(9), Cm(2)).text = "要求如下："
    first.shapes.add_picture(BytesIO(picture()), 0, Cm(12)).crop_left = 0.5
    first.notes_slide.notes_text_frame.text = "每日检测。"
    [passage] = passages(written(deck), "a.pptx")
    assert passage.text == "要求如下：\n3. 菌落少于10³个。\n每日检测。"
    assert (passage.heading, passage.page, passage.figures[0].width) == ("第一节 水质", 2, 60)


def test_a_slides_tables_and_charts_become_rows():
    deck, data = Presentation(), CategoryChartData()
    table = slide(deck, "票价").shapes.add_table(3, 2, 0, Cm(4), Cm(9), Cm(4)).table
    table.cell(1, 0).merge(table.cell(2, 0))
    for place, text in {
        (0, 0): "类别",
        (0, 1): "价格",
        (1, 0): "散客",
        (1, 1): "30",
        (2, 1): "15",
    }.items():
        table.cell(*place).text = text
    data.categories = ["一月", "二月"]
    data.add_series("人次", (4.4, 7))
    slide(deck, "客流").shapes.add_chart(XL_CHART_TYPE.LINE, 0, Cm(4), Cm(9), Cm(9), data)
    assert texts(written(deck), "a.pptx") == [
        "票价｜类别: 散客；价格: 30",
        "票价｜类别: 散客；价格: 15",
        "客流｜一月；人次: 4.4",
        "客流｜二月；人次: 7",
    ]


def test_a_worksheet_keeps_its_title_merges_and_notes():
    book = Workbook()
    rows = [
        ["泳池票价表"],
        ["制表：票务科", None, "日期：三月"],
        ["类别", "价格"],
        [None, "平日", "周末"],
    ]
    for row in [*rows, ["成人", 30, 40], [], ["儿童", 15], ["注：雨天半价。"]]:
        book.active.append(row)
    for cells in ("A1:C1", "A3:A4", "B3:C3", "B7:C7"):
        book.active.merge_cells(cells)
    found = [passage for passage in passages(written(book), "a.xlsx") if passage.is_row]
    assert [(passage.text, passage.notes) for passage in found] == [
        ("泳池票价表｜类别: 成人；价格 平日: 30；价格 周末: 40", "注：雨天半价。"),
        ("泳池票价表｜类别: 儿童；价格 平日、周末: 15", "注：雨天半价。"),
    ]


def test_tables_under_one_another_keep_their_own_headers():
    source = "票价\n票种,价格\n成人,30\n\n开放时间\n泳池,开门\n深水池,9点\n"
    assert texts(source.encode("gbk"), "a.csv") == [
        "票价｜票种: 成人；价格: 30",
        "开放时间｜泳池: 深水池；开门: 9点",
    ]


def test_old_word_is_read_through_libreoffice_and_refused_when_cut_or_misnamed(program):
    program("soffice")
    doc = libreoffice.converted(RTF, ".rtf", ".doc")
    assert texts(doc, "a.doc") == ["Load is 10³ kN."]
    for data, name, code in ((doc[:2000], "a.doc", "damaged"), (doc, "a.ppt", "misnamed")):
        with pytest.raises(UnreadableFile) as refusal:
            texts(data, name)
        assert refusal.value.code == code


def test_converting_follows_none_of_a_documents_links(program, tmp_path):
    program("soffice")
    (linked := tmp_path / "linked.txt").write_text("Not part of the document.")
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{n}="{urn}:{n}:1.0"' for n in ("office", "text", "drawing"))
    with serving() as server:
        body = f"""<text:p>Closed on Monday.<drawing:frame text:anchor-type="as-char">
        <drawing:image xlink:href="{server.url}/a.png"/></drawing:frame></text:p>
        <text:section text:name="a"><text:section-source xlink:href="{linked.as_uri()}"
        text:filter-name="Text"/><text:p/></text:section>"""
        content = f"""<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink">
        <office:body><office:text>{body}</office:text></office:body></office:document-content>"""
        kind = "application/vnd.oasis.opendocument.text"
        manifest = f"""<manifest:manifest xmlns:manifest="{urn}:manifest:1.0">
        <manifest:file-entry manifest:full-path="/" manifest:media-type="{kind}"/>
        <manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
        </manifest:manifest>"""
        parts = {"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": manifest}
        assert texts(archive(parts), "a.odt") == ["Closed on Monday."]
        assert server.asked == []


def test_without_libreoffice_the_error_says_what_to_do(monkeypatch):
    monkeypatch.setattr(libreoffice, "PROGRAMS", ())
    with pytest.raises(UnreadableFile, match=r"\.docx.*apt install"):
        texts(RTF, "a.doc")


@pytest.mark.parametrize(
    ("source", "row"),
    [
        ("泳池,水深,容量\n,m,（人）\n深水池,2,80", "泳池: 深水池；水深(m): 2；容量(人): 80"),
        ("票种,价格,\n,平日,周末\n成人,30,40", "票种: 成人；价格 平日: 30；价格 周末: 40"),
    ],
    ids=["units", "unmerged"],
)
def test_a_second_row_of_headers_is_no_data(source, row):
    assert texts(source, "表.csv") == [f"表｜{row}"]
