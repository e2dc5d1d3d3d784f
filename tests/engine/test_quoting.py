from hypothesis import given
from hypothesis import strategies as st

from wenqu.answering.quoting import USUALLY, joined, quoted
from wenqu.packs import Pack
from wenqu.parsing.passage import INDENT, Passage

PACK = Pack("zh")
LISTED = (
    "第三条 栏杆的高度应符合下列规定：\n（一）阳台为1.10m；\n（二）屋面为1.20m。\n栏杆应当坚固。"
)
PIECES = [
    "第三条 ",
    "渡船",
    "1.5m",
    "。",
    "；",
    "，",
    "：",
    "\n",
    "（一）",
    "｜",
    ": ",
    " ",
    "很长的话" * 12,
]


def quote(text, answer, kind="fact", is_row=False, question=""):
    span = text.index(answer), text.index(answer) + len(answer)
    return joined(text, quoted(question, Passage(text, is_row=is_row), span, kind, PACK), PACK)


def test_quotes_the_sentence_without_its_clause_number():
    assert quote("第五条 有效期为五年。超载的罚款。", "五年") == "有效期为五年。"


def test_a_sub_bullet_is_quoted_with_its_parent():
    text = "成人\n>门票30元\n>押金50元\n儿童\n>门票15元".replace(">", INDENT)
    assert quote(text, "50元") == "成人…押金50元"
    assert quote(text, "15元") == "儿童\n门票15元"
    assert quote(text, "门票30元", "list") == text.partition("\n儿童")[0]


def test_an_item_keeps_its_lead_in_and_marks_the_gap():
    assert quote(LISTED, "1.20m") == "栏杆的高度应符合下列规定：…（二）屋面为1.20m。"


def test_a_definition_keeps_its_term():
    assert (
        quote("2.0.1 车棚 shed\n停放自行车的建筑。", "停放", "def")
        == "车棚 shed\n停放自行车的建筑。"
    )


def test_a_list_ends_with_its_last_item():
    assert quote(LISTED, "阳台", "list") == LISTED[4:].removesuffix("\n栏杆应当坚固。")


def test_a_long_sentence_is_cut_at_a_pause_and_keeps_its_condition():
    text = "其他情形另行处理，" * 20 + "均不罚款；逾期不改的，处五百元罚款。"
    assert quote(text, "五百元") == "逾期不改的，处五百元罚款。"


def test_a_wide_row_keeps_its_caption_and_the_cell_that_names_it():
    cells = "；".join(f"第{number}项指标: {number}00" for number in range(1, 30))
    answer = quote(f"表1 限值｜{cells}；类别: 垂直停放", "2500", is_row=True, question="垂直停放")
    assert len(answer) <= USUALLY
    assert all(part in answer for part in ("表1 限值", "第25项指标: 2500", "类别: 垂直停放"))


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=40), st.data(), st.booleans())
def test_the_quotation_is_in_order_and_holds_the_whole_answer(pieces, data, is_row):
    text = "".join(pieces) + "完"
    solid = st.sampled_from([n for n, character in enumerate(text) if not character.isspace()])
    start, last = sorted([data.draw(solid), data.draw(solid)])
    kind = data.draw(st.sampled_from(["fact", "def", "list"]))
    spans = quoted("", Passage(text, is_row=is_row), (start, last + 1), kind, PACK)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert text[start : last + 1] in joined(text, spans, PACK)


def test_an_item_does_not_take_the_lead_in_of_the_one_before():
    text = "核算应符合下列要求：\n1 力矩取下列较大值：\n1）风力。\n2 系数：应大于1.4。"
    assert quote(text, "1.4") == "核算应符合下列要求：…2 系数：应大于1.4。"


def test_a_lead_in_to_a_long_list_comes_with_the_item_asked_about():
    text = f"有下列情形的，不予登记：\n（一）{'很长的话' * 40}；\n（二）船体破损的。"
    expected = "有下列情形的，不予登记：…（二）船体破损的。"
    assert quote(text, "不予登记", question="船体破损能登记吗") == expected
