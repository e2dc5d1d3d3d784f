from io import BytesIO

import pytest
from docx import Document

from tests.parsing.files import docx, paragraph, run
from tests.parsing.test_word import listed, numbering
from wenqu.answering.quoting import joined, quoted
from wenqu.packs import Pack
from wenqu.parsing import parse_document

ITEMS = [(0, "Adults"), (1, "Entry £8"), (1, "Locker £2"), (0, "Children"), (1, "Entry £3")]
PAGE = (
    "<ul><li>Adults<ul><li>Entry £8</li><li><p>Locker £2</p></li></ul></li>"
    "<li>Children</li><ul><li>Entry £3</li></ul></ul>"
)


def markdown(step):
    return "\n".join(f"{step * depth}- {text}" for depth, text in ITEMS).encode()


def word_with_levels():
    body = "".join(paragraph(run(text), listed(depth)) for depth, text in ITEMS)
    return docx(body, numbering=numbering(("bullet", "o"), ("bullet", "o")))


def word_with_styles():
    source, saved = Document(), BytesIO()
    for depth, text in ITEMS:
        source.add_paragraph(text, style=["List Bullet", "List Bullet 2"][depth])
    source.save(saved)
    return saved.getvalue()


def quote(name, data, answer):
    passages = parse_document(data, name, "en").passages
    (passage,) = [own for own in passages if answer in own.text]
    start, pack = passage.text.index(answer), Pack("en")
    spans = quoted("", passage, (start, start + len(answer)), "fact", pack)
    return joined(passage.text, spans, pack)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("pool.md", lambda: markdown("  ")),
        ("pool.md", lambda: markdown("\t")),
        ("pool.html", PAGE.encode),
        ("pool.docx", word_with_levels),
        ("pool.docx", word_with_styles),
    ],
)
def test_a_sub_bullet_is_quoted_with_its_parent(name, make):
    assert quote(name, make(), "£2") == "• Adults … • Locker £2"
    assert quote(name, make(), "£3") == "• Children\n• Entry £3"


def test_a_stray_space_makes_no_level():
    assert quote("pool.md", markdown(" "), "£2") == "Locker £2"


@pytest.mark.parametrize("step", ["  ", "    ", "\t"])
def test_plain_text_keeps_its_levels_and_its_own_marks(step):
    assert quote("pool.txt", markdown(step), "£2") == "- Adults … - Locker £2"
