from io import BytesIO

from hypothesis import given
from hypothesis import strategies as st
from pptx import Presentation
from pptx.util import Cm

from wenqu.parsing import parse_document
from wenqu.parsing.blocks import Paragraph
from wenqu.parsing.conventions import conventions
from wenqu.parsing.nesting import nested
from wenqu.parsing.passage import INDENT


def read(lines, language="en", table=()):
    """Each `>` that opens a line is a level, in the slide and in what is read from it."""
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Pool"
    for line in lines:
        paragraph = slide.placeholders[1].text_frame.add_paragraph()
        paragraph.text, paragraph.level = line.lstrip(">"), line.count(">")
    if table:
        cells = slide.shapes.add_table(2, 2, 0, Cm(15), Cm(9), Cm(2)).table.iter_cells()
        for cell, text in zip(cells, table, strict=True):
            cell.text = text
    deck.save(file := BytesIO())
    passages = parse_document(file.getvalue(), "a.pptx", language).passages
    assert {(passage.heading, passage.clause) for passage in passages} == {("", "")}
    return [passage.text.replace(INDENT, ">").split("\n") for passage in passages]


def test_sub_bullets_are_indented_under_their_parent():
    lines = ["Adults", ">Entry is £5.", ">>Members pay half.", "Children", ">Entry is £3."]
    assert read(lines) == [lines]


def test_levels_count_from_the_outermost_that_is_used():
    assert read([">成人", ">>>门票30元", ">儿童"], "zh") == [["成人", ">门票30元", "儿童"]]


def test_a_short_bullet_between_sentences_is_no_heading():
    lines = ["Shower before you swim.", "No diving", "Lockers take a coin."]
    assert read(lines) == [lines]


def test_numbered_sub_bullets_open_no_sections():
    lines = ["To join", ">1. Fill in the form.", ">2. Pay the fee.", ">3. Collect your card."]
    assert read(lines) == [lines]
    lines = ["办卡", ">一、填表", ">第三条 规定的材料。"]
    assert read(lines, "zh") == [lines]


def test_a_long_list_repeats_the_bullets_above_each_part():
    rules = [f">>第{n}项要求是{'注意安全' * 10}。" for n in range(20)]
    *earlier, last = read(["深水池", ">周末", *rules, "浅水池", ">水深一米。"], "zh")
    assert earlier
    assert all(part[:2] == ["深水池", ">周末"] for part in earlier)
    assert [line for part in [*earlier, last] for line in part if line in rules] == rules
    assert last[-2:] == ["浅水池", ">水深一米。"]


def test_the_last_bullet_is_not_the_caption_of_a_table_under_it():
    found = read(["Bring", ">A towel"], table=["Ticket", "Price", "Adult", "£5"])
    assert found == [["Bring", ">A towel"], ["Pool | Ticket: Adult; Price: £5"]]


@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from([1, 90, 200, 600])), max_size=12))
def test_no_line_is_lost_or_moved(shapes):
    lines = [Paragraph(f"{n}{'字' * size}", depth=depth) for n, (depth, size) in enumerate(shapes)]
    found = [line.strip() for p in nested(lines, conventions("zh")) for line in p.text.split("\n")]
    assert list(dict.fromkeys(found)) == [line.text for line in lines]
