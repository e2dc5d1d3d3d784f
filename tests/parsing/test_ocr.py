"""The real models, on pictures small enough to take a second each."""

import subprocess
import sys
from base64 import b64encode

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.parsing.files import passages, pdf, printed, saved, texts
from wenqu.parsing.ocr import engine

LINES = ["第一条 泳池每周一闭馆消毒，当天不", "接待任何散客。", "第二条 儿童票价为每人十五元。"]
CLAUSES = ["第一条泳池每周一闭馆消毒，当天不接待任何散客。", "第二条儿童票价为每人十五元。"]


@pytest.fixture(scope="module")
def font(program):
    command = [program("fc-match"), "--format=%{file}", "sans-serif:lang=zh-cn"]
    return ImageFont.truetype(subprocess.check_output(command, text=True), 30)


@pytest.fixture(scope="module")
def sheet(font):
    image = Image.new("L", (620, 560), 255)
    for index, line in enumerate(LINES):
        ImageDraw.Draw(image).text((50, 200 + 50 * index), line, font=font)
    return image


def squeezed(found):
    return [passage.text.replace(" ", "") for passage in found]


@pytest.mark.parametrize("angle", [6, 90], ids=["askew", "sideways"])
def test_a_photo_is_read_however_it_lies(sheet, angle):
    found = passages(
        saved(sheet.rotate(angle, Image.BICUBIC, True, fillcolor=255), "JPEG"), "a.jpg"
    )
    assert squeezed(found) == CLAUSES
    assert [(p.clause, p.page, p.is_ocr) for p in found] == [
        ("第一条", 1, True),
        ("第二条", 1, True),
    ]


def test_only_pages_without_a_text_layer_are_recognised(sheet, monkeypatch):
    monkeypatch.setattr("wenqu.parsing.formats.pdf.reading.PAGE_SIDE", 800)
    scan = (
        f"q 600 0 0 542 0 200 cm BI /W 620 /H 560 /BPC 8 /CS /G /F /AHx ID {sheet.tobytes().hex()}"
    )
    stamp = printed("某某扫描", top=780)
    found = passages(pdf(f"{scan}> EI Q {stamp}", printed("第三条 水温不低于26℃。")), "a.pdf")
    assert squeezed(found)[0] == CLAUSES[0]
    assert [(p.page, p.is_ocr) for p in found] == [(1, True), (1, True), (2, False)]


def test_a_ruled_table_keeps_its_merged_cells(font):
    image = Image.new("L", (620, 560), 255)
    draw = ImageDraw.Draw(image)
    draw.text((210, 100), "表1 泳池票价", font=font)
    cells = {"类别": (0, 0, 1), "票种": (1, 0, 1), "价格": (2, 0, 1), "散客": (0, 1, 2)}
    cells |= {"成人": (1, 1, 1), "30元": (2, 1, 1), "儿童": (1, 2, 1), "15元": (2, 2, 1)}
    for text, (column, row, rows) in cells.items():
        left, top = 70 + 160 * column, 170 + 70 * row
        draw.rectangle((left, top, left + 160, top + 70 * rows), outline=0, width=2)
        draw.text((left + 80, top + 35 * rows), text, font=font, anchor="mm")
    assert texts(saved(image.rotate(1, Image.BICUBIC, fillcolor=255)), "a.png") == [
        "表1 泳池票价｜类别: 散客；票种: 成人；价格: 30元",
        "表1 泳池票价｜类别: 散客；票种: 儿童；价格: 15元",
    ]


def test_a_long_screenshot_loses_and_repeats_no_line(sheet, monkeypatch):
    monkeypatch.setattr(engine, "PAGE_SIDE", 320)
    monkeypatch.setattr(engine, "NARROWEST", 620)
    assert squeezed(passages(saved(sheet), "a.png")) == CLAUSES


def test_a_document_of_nothing_but_pictures_is_a_scan(sheet):
    page = f'<img src="data:image/png;base64,{b64encode(saved(sheet)).decode()}">'
    assert squeezed(passages(page, "a.html")) == CLAUSES


def test_the_models_are_not_loaded_for_a_text_layer():
    code = (
        "import sys; from tests.parsing.files import *; texts(pdf(printed('闭馆。')), 'a.pdf');"
        "sys.exit(any(name in sys.modules for name in ('rapidocr', 'cv2', 'onnxruntime')))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
