from base64 import b64encode
from email.message import EmailMessage

import pytest

from tests.parsing.files import passages, picture, texts
from wenqu.parsing import parse_document

MENU = "".join(f'<li><a href="/{n}">栏目{n}</a>' for n in range(5))
PAGE = f"""<html><head><meta charset="%s"><title>泳池须知_青川市体育局</title>
<style>p {{ color: red }}</style></head><body><ul>{MENU}</ul><form>
<div class="site-footer">版权所有</div><script>alert("甲")</script>
<h2>第一章 开放</h2><p>第一条 泳池每周一
闭馆，<del>周二闭馆，</del>其余日期<b>照常</b>开放。<span style="display: none">秘密</span></p>
<p>第二条 入场应当携带：</p><ol start="3"><li>泳帽；<li><p>泳镜。</p></ol></form></body></html>"""


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_only_the_content_is_read(encoding):
    document = parse_document((PAGE % encoding).encode(encoding), "a.html")
    assert document.title == "泳池须知"
    assert [(p.heading, p.text) for p in document.passages] == [
        ("第一章 开放", "第一条 泳池每周一闭馆，其余日期照常开放。"),
        ("第一章 开放", "第二条 入场应当携带：\n3. 泳帽；\n4. 泳镜。"),
    ]


def test_a_table_inside_a_layout_table_keeps_merges_and_superscripts():
    table = """<table><caption>表1 荷载</caption><tr><th>部位<th>时段<th>值(kN/m<sup><b>2</b></sup>)
    <tr><td rowspan=2><o:p>看台</o:p><td>平时<td>3.5<tr><td>比赛<td>&lt;4×10<sup>3</sup></table>"""
    assert texts(f"<table><tr><td><td><p>按下表采用。</p>{table}</table>", "a.htm") == [
        "按下表采用。",
        "表1 荷载｜部位: 看台；时段: 平时；值(kN/m²): 3.5",
        "表1 荷载｜部位: 看台；时段: 比赛；值(kN/m²): <4×10³",
    ]


def test_folded_questions_are_not_taken_for_a_menu():
    items = "".join(f'<dt><a href="#q{n}">问题{n}怎么办？</a><dd>答案{n}。' for n in range(3))
    assert "问题2怎么办？\n答案2。" in "\n".join(texts(f"<dl>{items}</dl>", "a.html"))


def test_a_wrapper_named_like_furniture_keeps_its_content():
    assert texts('<div class="has-sidebar"><p>周一闭馆。</p></div>', "a.html") == ["周一闭馆。"]


def test_mathml_is_read_as_a_formula():
    math = "<math><mfrac><msup><mn>10</mn><mn>3</mn></msup><mi>n</mi></mfrac></math>"
    [passage] = passages(f"<p>取{math}。</p>", "a.html")
    assert passage.text == "取(10³)/n。"
    assert [formula.latex for formula in passage.formulas] == [r"\frac{{10}^{3}}{n}"]


def test_words_own_numbers_survive_saving_as_a_web_page():
    source = "<p><![if !supportLists]><span>第三条</span>&nbsp;<![endif]>周一闭馆。</p>"
    assert [passage.clause for passage in passages(source, "a.htm")] == ["第三条"]


def test_pictures_come_from_data_addresses_and_from_a_single_file_page():
    inline = f'<p>入口如下。<img src="data:image/png;base64,{b64encode(picture()).decode()}"></p>'
    message = EmailMessage()
    message.set_content('<p>入口如下。</p><img src="a.files/1.png">', "html", cte="base64")
    message.add_related(picture(), "image", "png", headers=["Content-Location: file:///1.png"])
    for source, name in ((inline, "a.html"), (bytes(message), "a.mhtml")):
        [passage] = passages(source, name)
        assert (passage.text, passage.figures[0].width) == ("入口如下。", 120)


def test_control_characters_from_a_word_processor_are_spaces():
    assert texts("<p><del>甲</del>Closed\x0bon&#1;Monday.</p>", "a.html") == ["Closed on Monday."]
