from base64 import b64encode
from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from apps.documents.library import DomainLibrary
from apps.documents.mathml import mathml
from apps.documents.models import Passage
from tests.parsing.files import opened, picture
from wenqu.answering.reply import Citation

CODE = rf"""# 泳池规范
第一条 水深$h_w$应按表1采用，不适用表9，并依照《借阅规则》第三条办理。

表1 水深
|泳池|水深|
|-|-|
|儿童池|0.6|

注：另见第二条。

第二条 入口见下图。

![](data:image/png;base64,{b64encode(picture()).decode()})
"""


def link(passage, text):
    return f'<a href="/d/library/documents/passages/{passage.pk}/" target="_blank">{text}</a>'


def test_formulas_are_set_and_references_that_exist_are_links(
    domain, document, add_document, anonymous
):
    page = anonymous.get(add_document(domain, "规范.md", CODE).get_absolute_url()).text
    assert "<msub><mi>h</mi><mi>w</mi></msub>" in page
    assert f"按{link(Passage.objects.get(is_row=True), '表1')}采用，不适用表9，" in page
    assert link(Passage.objects.get(clause="第三条"), "第三条") in page


def test_a_citation_shows_notes_figures_and_that_it_is_ocr(domain, add_document):
    add_document(domain, "规范.md", CODE)
    library = DomainLibrary(domain)

    def cited(source, highlight=None):
        context = {"domain": domain, "citation": Citation(source, highlight)}
        return render_to_string("chat/citation.html", context)

    labels = ("第一条", "表1", "第二条")
    first, row, last = (library.labelled(library.documents[0], label)[0] for label in labels)
    assert "水<mark>深</mark><mark><math>" in cited(first, (5, 7))
    assert f"注：另见{link(Passage.objects.get(pk=last.id), '第二条')}。" in cited(row)
    assert f"/passages/{last.id}/figures/0.webp" in cited(last)
    assert "OCR" not in cited(last)
    assert "Read by OCR" in cited(replace(last, passage=replace(last.passage, is_ocr=True)))


def test_a_figure_is_for_those_who_may_read_its_domain(
    private_domain, add_document, reader, outsider, anonymous
):
    add_document(private_domain, "规范.md", CODE)
    path = f"documents/passages/{Passage.objects.get(clause='第二条').pk}/figures"
    assert opened(reader.get(f"/d/staff/{path}/0.webp").content).size == (120, 90)
    assert reader.get(f"/d/staff/{path}/1.webp").status_code == 404
    for client in (outsider, anonymous):
        for slug in ("staff", "library"):
            assert client.get(f"/d/{slug}/{path}/0.webp").status_code == 404


@pytest.mark.parametrize(
    "latex", [r"\text{<img src=x>}_1", r"\href{javascript:x()}{a}_1", r"\style{color:red}{a}_1"]
)
def test_a_formula_carries_no_markup_of_its_authors(latex):
    markup = mathml(latex)
    assert markup.startswith("<math>")
    assert not any(part in markup for part in ("<img", "href=", "style="))


@pytest.mark.parametrize("latex", [r"\left( a", r"a_1_2", r"\nosuch{a}"])
def test_a_broken_formula_stays_text(latex):
    assert mathml(latex) is None
