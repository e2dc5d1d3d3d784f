from io import BytesIO

import pytest
from openpyxl import Workbook
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from tests.english.test_documents import outline
from tests.parsing.files import column, docx, paragraph, pdf, printed

LEVELS = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
COMPARISON, TITLE_ONLY = 4, 5


def numbered(*paragraphs):
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (form, text) in enumerate(LEVELS)
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    )
    look = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'
    return docx("".join(paragraph(t, look.format(n)) for n, t in paragraphs), numbering=numbering)


def saved(file):
    file.save(buffer := BytesIO())
    return buffer.getvalue()


def deck(layout):
    slides = Presentation()
    return slides, slides.slides.add_slide(slides.slide_layouts[layout])


def workbook(name, *rows):
    book = Workbook()
    book.active.title = name
    book.create_sheet("Staff").append(["Ask at the desk."])
    for row in rows:
        book.active.append(row)
    return saved(book)


def test_automatic_numbers_open_clauses_however_their_text_begins():
    file = numbered(
        (0, "Payment"),
        (1, "10% is due on booking."),
        (1, "eBooks are free."),
        (1, "The hirer must pay for"),
        (2, "repairs, and"),
        (2, "cleaning."),
    )
    assert outline(file, "a.docx") == [
        ("1. Payment", "1.1", "1.1 10% is due on booking."),
        ("1. Payment", "1.2", "1.2 eBooks are free."),
        ("1. Payment", "1.3", "1.3 The hirer must pay for\n(a) repairs, and\n(b) cleaning."),
    ]


def test_a_number_out_of_turn_opens_no_clause():
    found = outline("1.1 The rooms measure:\n\n4.5 6.0 and 7.5 metres.")
    assert [clause for _, clause, _ in found] == ["1.1"]


@pytest.mark.parametrize(
    ("headings", "clauses"),
    [
        (["24 Hour Helpline", "3 Things to Bring"], ["", ""]),
        (["4 Fees", "5 Refunds"], ["Section 4", "Section 5"]),
        (["4. Fees", "Refunds"], ["Section 4", ""]),
    ],
)
def test_a_heading_that_opens_with_a_number(headings, clauses):
    source = "# Guide\n" + "".join(f"## {heading}\nAsk us.\n" for heading in headings)
    assert [found[:2] for found in outline(source, "a.md")] == [
        *zip(headings, clauses, strict=True)
    ]


def test_each_side_of_a_comparison_stays_under_its_own_heading():
    slides, slide = deck(COMPARISON)
    texts = ["Home working", "Allowed", "Two days a week", "Not allowed", "Working abroad"]
    for shape, text in zip(slide.placeholders, texts, strict=True):
        shape.text = text
    assert outline(saved(slides), "a.pptx")[0][2] == "\n".join(texts[1:])


def test_boxes_of_one_height_are_read_across():
    slides, slide = deck(TITLE_ONLY)
    slide.shapes.title.text = "Prices"
    texts = ["Adults", "£5", "Children", "£3"]
    for n, text in enumerate(texts):
        place = map(Inches, (1 + 3 * (n % 2), 2 + n // 2, 2, 0.5))
        slide.shapes.add_textbox(*place).text = text
    assert outline(saved(slides), "a.pptx")[0][2] == "\n".join(texts)


def test_a_chart_of_shares_gives_percentages():
    slides, slide = deck(TITLE_ONLY)
    slide.shapes.title.text = "Take-up"
    data = CategoryChartData(number_format="0%")
    data.categories = ["Sales", "Finance"]
    data.add_series("Trained", (0.07, 0.6))
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, *map(Inches, (1, 2, 5, 4)), data)
    assert outline(saved(slides), "a.pptx")[0][2] == "Take-up | Sales; Trained: 7%"


def test_rows_keep_a_title_that_has_a_line_under_it():
    rows = [["Pool fees"], ["Prices include VAT"], ["Ticket", "Price"], ["Adult", "£5"]]
    assert outline(workbook("2026", *rows), "a.xlsx")[0] == (
        "2026 > Pool fees",
        "",
        "Prices include VAT | Ticket: Adult; Price: £5",
    )


def test_a_sheet_of_contacts_has_no_header():
    file = workbook("Pool", ["Manager", "Jo Patel"], ["Phone", "4100"], ["Address", "1 High St"])
    texts = [text for *_, text in outline(file, "a.xlsx")]
    assert texts[:2] == ["Pool | Manager: Jo Patel", "Pool | Phone: 4100"]


def test_running_text_goes_though_it_changes_and_repeated_items_stay():
    names, ending = ["Residents", "Visitors", "Traders", "Carers"], ["You must:", "(a) show it."]
    pages = [
        printed(name, top=40, size=8)
        + printed(name, top=130, size=16)
        + column([f"{name} need a permit for the car park."], top=170)
        + column(ending if n > 2 else [], top=700)
        + printed(f"Uncontrolled when printed. Page {n} of 4.", top=760)
        + printed("(c) Harbour Trust.", top=776)
        for n, name in enumerate(names, 1)
    ]
    lines = [line for *_, text in outline(pdf(*pages), "a.pdf") for line in text.split("\n")]
    rules = [f"{name} need a permit for the car park." for name in names]
    assert lines == [*rules[:3], *ending, rules[3], *ending]


def test_groups_over_every_column_are_a_first_row_of_headers():
    source = "Details,,Cost,\nClass,Day,Price,Deposit\nYoga,Monday,7.50,2\nJudo,Friday,6,3\n"
    assert outline(source, "Classes.csv")[0][2] == (
        "Classes | Details Class: Yoga; Details Day: Monday; Cost Price: 7.50; Cost Deposit: 2"
    )


def test_an_accent_stored_apart_joins_its_letter():
    assert outline("The cafe\u0301 opens at nine.")[0][2] == "The caf\u00e9 opens at nine."
