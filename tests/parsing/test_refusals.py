import pickle
from typing import get_args

import pytest
from PIL import Image

from apps.documents.reasons import REASONS
from tests.parsing.files import (
    PICTURE,
    archive,
    docx,
    paragraph,
    pdf,
    picture,
    printed,
    saved,
    texts,
)
from wenqu.parsing import UnreadableFile, errors, limits

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
TALL_CELL = f"<table><tr><td>甲<td>乙<tr><td rowspan=999>{'长' * 70_000}<td>1{'<tr><td>2' * 998}"

CASES = {
    "another type": ("unsupported", "a.exe", lambda: b"MZ"),
    "no suffix": ("unsupported", "notes", lambda: b"text"),
    "no bytes": ("empty", "a.pdf", lambda: b""),
    "only spaces": ("empty", "a.txt", lambda: b" \n\t\n"),
    "only a picture": ("empty", "a.md", lambda: b"![](a.png)"),
    "blank Word file": ("empty", "a.docx", lambda: docx("<w:p/>")),
    "scan": ("scanned", "a.pdf", lambda: pdf(PICTURE)),
    "locked PDF": ("encrypted", "a.pdf", lambda: pdf(printed("密。"), trailer=LOCK)),
    "locked Word": ("encrypted", "a.docx", lambda: OLE + "EncryptedPackage".encode("utf-16-le")),
    "cut PDF": ("damaged", "a.pdf", lambda: pdf(printed("甲。"), printed("乙。"))[:-300]),
    "cut Word file": ("damaged", "a.docx", lambda: docx(paragraph("甲。"))[:-30]),
    "broken XML": ("damaged", "a.docx", lambda: docx("<w:p>")),
    "renamed .doc": ("misnamed", "a.docx", lambda: OLE + bytes(100)),
    "renamed sheet": ("misnamed", "a.docx", lambda: archive({"xl/workbook.xml": "<a/>"})),
    "renamed PDF": ("misnamed", "a.txt", lambda: pdf(printed("甲。"))),
    "not text": ("binary", "a.txt", lambda: bytes(range(256)) * 4),
    "cut photo": ("damaged", "a.png", lambda: picture()[:-60]),
    "blank photo": ("scanned", "a.png", lambda: saved(Image.new("L", (300, 300), 255))),
    "vast photo": ("too_many_pixels", "a.png", lambda: saved(Image.new("1", (11_000, 11_000)))),
    "long scan": ("too_many_pages", "a.pdf", lambda: pdf(*[PICTURE] * (limits.SCANNED_PAGES + 1))),
    "Word as slides": ("misnamed", "a.pptx", lambda: docx(paragraph("甲。"))),
    "text as .doc": ("misnamed", "a.doc", lambda: b"text"),
    "cut .doc": ("damaged", "a.doc", lambda: OLE + bytes(600)),
    "cut RTF": ("damaged", "a.rtf", lambda: rb"{\rtf1 some tex"),
    "deep page": ("too_complex", "a.html", lambda: "<div>" * 3000 + "甲"),
    "long text": ("too_large", "a.txt", lambda: b"a" * (limits.TEXT_BYTES + 1)),
    "long PDF": ("too_many_pages", "a.pdf", lambda: pdf(*[""] * (limits.PAGES + 1))),
    "swelling page": ("too_complex", "a.pdf", lambda: pdf(" " * (limits.PAGE_BYTES + 1))),
    "swelling XML": ("too_complex", "a.docx", lambda: docx(" " * limits.EXPANDED_XML_BYTES)),
    "vast table": ("too_complex", "a.md", lambda: "<table>" + "<tr><td colspan=999>甲" * 2600),
    "repeated cell": ("too_complex", "a.md", lambda: TALL_CELL),
}


@pytest.mark.parametrize(("code", "name", "make"), CASES.values(), ids=CASES)
def test_a_refusal_names_its_cause(code, name, make):
    with pytest.raises(UnreadableFile) as refusal:
        texts(make(), name)
    assert refusal.value.code == code


def test_the_site_has_words_for_every_code():
    assert set(get_args(errors.Code)) <= set(REASONS)


def test_a_refusal_crosses_between_processes():
    copy = pickle.loads(pickle.dumps(UnreadableFile("empty", "No text.")))
    assert (copy.code, str(copy)) == ("empty", "No text.")
