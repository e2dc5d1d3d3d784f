from io import BytesIO

from docx import Document

from tests.parsing.files import docx, paragraph, passages, run, texts
from wenqu.parsing import parse_document


def numbering(*levels):
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for depth, (form, template) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="0">{defined}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )


def listed(depth):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>'


def test_title_headings_and_merged_cells():
    source = Document()
    source.add_heading("泳池须知", 0)
    source.add_heading("票价", 1)
    table = source.add_table(4, 3)
    for row, line in zip(
        table.rows, ["票种,价格,", ",平日,周末", "成人,30,40", "学生,15,"], strict=True
    ):
        for cell, text in zip(row.cells, line.split(","), strict=True):
            cell.text = text
    for first, last in [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 2), (3, 2))]:
        table.cell(*first).merge(table.cell(*last))
    source.save(saved := BytesIO())
    document = parse_document(saved.getvalue(), "a.docx", "zh")
    assert document.title == "泳池须知"
    assert [(p.heading, p.text) for p in document.passages] == [
        ("票价", "票价｜票种: 成人；价格 平日: 30；价格 周末: 40"),
        ("票价", "票价｜票种: 学生；价格 平日: 15；价格 周末: 40"),
    ]


def test_automatic_numbers_are_printed_and_restart():
    body = (paragraph("禁止：", listed(0)) + paragraph("跳水。", listed(1))) * 11
    levels = numbering(("chineseCountingThousand", "第%1条"), ("chineseCounting", "（%2）"))
    last = passages(docx(body, numbering=levels), "a.docx")[-1]
    assert (last.clause, last.text) == ("第十一条", "第十一条 禁止：\n（一） 跳水。")


def test_numbers_inherited_through_styles():
    styles = (
        f'<w:style w:styleId="base"><w:pPr>{listed(0)}<w:outlineLvl w:val="0"/></w:pPr></w:style>'
        '<w:style w:styleId="chapter"><w:basedOn w:val="base"/></w:style>'
    )
    body = (
        paragraph("水质", '<w:pStyle w:val="chapter"/>') + paragraph("每日检测。", listed(1))
    ) * 2
    levels = numbering(("decimal", "%1"), ("decimal", "%1.%2"))
    found = passages(docx(body, numbering=levels, styles=styles), "a.docx")
    assert [(p.heading, p.clause) for p in found] == [("1 水质", "1.1"), ("2 水质", "2.1")]


def test_only_the_text_in_force_is_read():
    content = (
        f"{run('票价')}<w:del>{run('十')}</w:del>{run('十五', '<w:strike/>')}"
        f"<w:ins>{run('二十')}</w:ins>{run('待定', '<w:vanish/>')}{run('元。')}"
    )
    assert texts(docx(paragraph(content)), "a.docx") == ["票价二十元。"]


def test_a_superscript_split_over_runs():
    raised = '<w:vertAlign w:val="superscript"/>'
    content = run("浓度10") + run("-", raised) + run("6", raised) + run("。")
    assert texts(docx(paragraph(content)), "a.docx") == ["浓度10⁻⁶。"]


def test_a_footnote_stays_with_its_clause():
    cited = run("第一条 儿童免票。") + '<w:r><w:footnoteReference w:id="2"/></w:r>'
    notes = f'<w:footnote w:id="2">{paragraph("指六岁以下。")}</w:footnote>'
    data = docx(paragraph(cited) + paragraph("第二条 不退票。"), footnotes=notes)
    assert texts(data, "a.docx") == ["第一条 儿童免票。\n指六岁以下。", "第二条 不退票。"]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('周一闭馆。')}</w:txbxContent>"
    content = f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>"
    assert texts(docx(paragraph(content)), "a.docx") == ["周一闭馆。"]
