from tests.parsing.files import PICTURE, box, column, passages, pdf, printed, texts
from wenqu.parsing import parse_document

SENTENCE = (
    "泳池每天开放前由值班人员检测水质并把结果写在入口处的公告板上如果余氯或者浊度超过规定的限值"
    "应当立即停止售票同时通知设备间加大循环水量直到连续两次检测合格以后才可以重新向公众开放使用"
    "已经购票的顾客可以选择退款或者改期。"
)


def wrapped(text, width):
    return [text[start : start + width] for start in range(0, len(text), width)]


def test_a_clause_runs_on_past_the_footer_and_the_next_header():
    lines = wrapped(f"第一条　{SENTENCE}", 30)
    bodies = [lines[:2], [*lines[2:], "第二条　不退票。"]]
    pages = [
        printed("场馆通讯", top=40) + column(body) + printed(f"- {number} -", 280, 770)
        for number, body in enumerate(bodies, 1)
    ]
    assert [(p.clause, p.page, p.text) for p in passages(pdf(*pages), "a.pdf")] == [
        ("第一条", 1, f"第一条 {SENTENCE}"),
        ("第二条", 2, "第二条 不退票。"),
    ]


def test_two_columns_are_read_one_after_the_other():
    lines = wrapped(SENTENCE, 14)
    assert texts(pdf(column(lines[:4]) + column(lines[4:], left=220)), "a.pdf") == [SENTENCE]


def test_larger_print_gives_the_title_and_headings():
    page = printed("泳池须知", top=90, size=22) + printed("水质", top=125, size=14)
    document = parse_document(pdf(page + column(wrapped(SENTENCE, 30))), "a.pdf", "zh")
    assert document.title == "泳池须知"
    assert [(p.heading, p.text) for p in document.passages] == [("水质", SENTENCE)]


def test_a_ruled_table_keeps_its_merges_and_its_header_across_pages():
    first = printed("表1 票价", top=590) + "".join(
        [
            *(box(text, 50 + 100 * i, 600) for i, text in enumerate(["场地", "票种", "价格"])),
            box("室内", 50, 620, height=40),
            *(
                box("成人", 150, 620),
                box("30", 250, 620),
                box("儿童", 150, 640),
                box("15", 250, 640),
            ),
        ]
    )
    second = "".join(box(text, 50 + 100 * i, 150) for i, text in enumerate(["室外", "成人", "20"]))
    assert [(p.page, p.text) for p in passages(pdf(first, second), "a.pdf")] == [
        (1, "表1 票价｜场地: 室内；票种: 成人；价格: 30"),
        (1, "表1 票价｜场地: 室内；票种: 儿童；价格: 15"),
        (2, "表1 票价｜场地: 室外；票种: 成人；价格: 20"),
    ]


def test_a_table_without_rules():
    cells = [["票种", "成人", "儿童"], ["平日", "30", "15"], ["周末", "40", "20"]]
    page = printed("表1 票价", top=130) + "".join(
        column(c, 50 + 90 * i) for i, c in enumerate(cells)
    )
    assert texts(pdf(page), "a.pdf") == [
        "表1 票价｜票种: 成人；平日: 30；周末: 40",
        "表1 票价｜票种: 儿童；平日: 15；周末: 20",
    ]


def test_raised_print_is_a_superscript():
    page = printed("菌落少于10") + printed("3", 100, 146, size=6) + printed("个。", 103)
    assert texts(pdf(page), "a.pdf") == ["菌落少于10³个。"]


def test_bold_faked_by_printing_twice_is_read_once():
    assert texts(pdf(printed("周一闭馆。") + printed("周一闭馆。", 50.3)), "a.pdf") == [
        "周一闭馆。"
    ]


def test_scanned_and_garbled_pages_are_listed_and_blank_ones_are_not():
    data = pdf(printed("周一闭馆。"), PICTURE, "", printed("!\"#$%&'(!)*#+,-$./01"))
    document = parse_document(data, "a.pdf", "zh")
    assert [p.text for p in document.passages] == ["周一闭馆。"]
    assert document.unread_pages == (2, 4)
