"""A cell is read as Excel shows it, in both formats, and a bad file is refused with its cause."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.sheets.files import old_workbook, workbook
from wenqu.parsing import UnreadableFile
from wenqu.sheets import Merge, limits, read_tables, writing

ROWS = [["问题", "答案"], ["多少？", 7]]
NEW, OLD = workbook(ROWS), old_workbook(ROWS)
MARCH_FIRST = 45352


def cells(data, suffix=".xlsx"):
    return [row.cells for table in read_tables(data, suffix, "zh") for row in table.rows]


def rewritten(data, change):
    output = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(output, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return output.getvalue()


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (1931, "General", "1931"),
        (0.1 + 0.2, "General", "0.3"),
        (13800138000, "General", "13800138000"),
        (0.055, "0.0%", "5.5%"),
        (5, '0"%"', "5%"),
        (7, "000", "007"),
        (1500, '#,##0.00"元"', "1,500.00元"),
        (-8, "[$¥-804]#,##0.0#", "-¥8.0"),
        (30, 'General"天"', "30天"),
        (2.5, "0_ ", "3"),
        (1.5, "# ?/?", "1 1/2"),
        (MARCH_FIRST, "m/d/yy", "2024-03-01"),
        (MARCH_FIRST + 0.375, "yyyy/m/d h:mm", "2024-03-01 09:00"),
        (MARCH_FIRST, "mmm-yy", "2024-03"),
        (MARCH_FIRST, "d-mmm", "3月1日"),
        (MARCH_FIRST, 'yyyy"年"m"月"d"日"', "2024年3月1日"),
        (0.375, "h:mm", "09:00"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, pattern, shown):
    data = workbook([[value]], lambda page: setattr(page["A1"], "number_format", pattern))
    assert cells(data) == cells(old_workbook([[value]], pattern), ".xls") == [(shown,)]


def test_a_date_with_no_year_is_written_in_the_domains_language():
    data = workbook([[MARCH_FIRST]], lambda page: setattr(page["A1"], "number_format", "d-mmm"))
    assert read_tables(data, ".xlsx", "en")[0].rows[0].cells == ("1 March",)


def test_a_date_whose_format_chinese_excel_gives_only_a_number():
    data = workbook([[MARCH_FIRST]], lambda page: setattr(page["A1"], "number_format", "0.00%"))
    data = rewritten(data, lambda name, xml: (name, xml.replace(b'FmtId="10"', b'FmtId="58"')))
    assert cells(data) == [("3月1日",)]


def test_raised_text_stays_raised():
    raised = TextBlock(InlineFont(vertAlign="superscript"), "3")
    runs = ["10", ("3", xlwt.easyfont("escapement superscript")), "米"]
    old = old_workbook([], prepare=lambda page: page.write_rich_text(0, 0, runs))
    assert cells(workbook([[CellRichText("10", raised, "米")]])) == [("10³米",)]
    assert cells(old, ".xls") == [("10³米",)]


def test_merges_are_filled_downwards_and_kept():
    rows = [[None, None, "甲"], [None, None, "乙"]]
    new = workbook([["一", None, "甲"], rows[1]], lambda page: page.merge_cells("A1:B2"))

    def merge(page):
        page.write_merge(0, 1, 0, 1, "一")
        for number, row in enumerate(rows):
            page.write(number, 2, row[2])

    for data, suffix in ((new, ".xlsx"), (old_workbook([], prepare=merge), ".xls")):
        assert cells(data, suffix) == [("一", "", "甲"), ("一", "", "乙")]
        assert read_tables(data, suffix, "zh")[0].merges == (Merge(1, 2, 0, 1),)


def test_an_identity_number_that_lost_its_last_digits_has_no_value():
    (table,) = read_tables(workbook([["证号", 350102199001011000]]), ".xlsx", "zh")
    assert table.rows[0].uncalculated == {1}


# A password adds a FILEPASS record, here in place of the one that follows the opening record.
LOCKED = OLD.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x00\x00", 1)
WRAPPED = OLD.replace("Workbook".encode("utf-16-le"), bytes(16)) + "EncryptedPackage".encode(
    "utf-16-le"
).ljust(512)
REFUSED = {
    "empty": (b"", ".csv", "empty"),
    "text": (b"q,a", ".xlsx", "misnamed"),
    "page": (b"<html><table>", ".xls", "misnamed"),
    "new-as-old": (NEW, ".xls", "misnamed"),
    "new-as-text": (NEW, ".csv", "misnamed"),
    "other-zip": (rewritten(NEW, lambda n, xml: (f"{n}.bin", xml)), ".xlsx", "misnamed"),
    "new-cut": (NEW[:900], ".xlsx", "damaged"),
    "old-cut": (OLD[:1500], ".xls", "damaged"),
    "old-locked": (LOCKED, ".xls", "encrypted"),
    "new-locked": (WRAPPED, ".xlsx", "encrypted"),
}


@pytest.mark.parametrize(("data", "suffix", "code"), REFUSED.values(), ids=REFUSED)
def test_unreadable_files(data, suffix, code):
    with pytest.raises(UnreadableFile) as caught:
        cells(data, suffix)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("limit", "data", "suffix"),
    [
        ("ROWS", b"a,b\nc,d", ".csv"),
        ("ROWS", b'{"a": 1}\n{"a": 2}', ".jsonl"),
        ("ROWS", NEW, ".xlsx"),
        ("CELLS", OLD, ".xls"),
        ("CHARACTERS", NEW, ".xlsx"),
        ("EXPANDED_BYTES", NEW, ".xlsx"),
        ("FILE_BYTES", b"a,b", ".csv"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(monkeypatch, limit, data, suffix):
    assert cells(data, suffix)
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(limits.TooLarge):
        cells(data, suffix)


def test_a_far_cell_costs_only_its_own_row():
    data = workbook([["甲"]], lambda page: page.cell(1_000_000, 16_000, "乙"))
    assert [row[-1] for row in cells(data)] == ["甲", "乙"]


def test_an_export_too_long_for_one_worksheet_goes_on_to_another(monkeypatch):
    monkeypatch.setattr(writing, "PAGE_ROWS", 2)
    output = BytesIO()
    writing.write_xlsx(writing.Sheet(["n"], [["1"], ["2"], ["3"]]), output)
    assert "".join(row[0] for row in cells(output.getvalue())) == "n12n3"


@pytest.mark.parametrize(("data", "suffix"), [(NEW, ".xlsx"), (OLD, ".xls")], ids=["new", "old"])
@settings(max_examples=40)
@given(place=st.integers(0, 2200), patch=st.binary(min_size=1, max_size=3))
def test_a_damaged_workbook_is_read_or_refused(data, suffix, place, patch):
    try:
        read = cells(data[:place] + patch + data[place + len(patch) :], suffix)
    except UnreadableFile:
        return
    assert all(isinstance(cell, str) for row in read for cell in row)
