"""A cell's value as its number format shows it: 0.05 as 5%, 7 as 007, 45352 as 3月1日."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel

from wenqu.packs import Pack

# A file names these formats by number alone, and leaves them to the reader's locale. They are
# Chinese Excel's (ECMA-376, 18.8.30), which neither openpyxl nor xlrd has.
LOCAL_FORMATS = {
    **dict.fromkeys((27, 36, 50, 52, 57), 'yyyy"年"m"月"'),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), 'm"月"d"日"'),
    30: "m-d-yy",
    31: 'yyyy"年"m"月"d"日"',
    **dict.fromkeys((32, 33, 34, 35, 55, 56), "h:mm:ss"),
}
# A number's format: what is printed before it, its digits, and what is printed after.
_LITERAL = r'(?:"[^"]*"|\[[^\]]*\]|[\\_*].|[^0#"?E\[\\_*])*'
NUMBER = re.compile(rf"({_LITERAL})([0#][0#,]*|General)(?:\.(0*)(#*))?({_LITERAL})")
LAYOUT = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')
FRACTION = re.compile(r"\?\\?/(\?+)")
# Excel keeps 15 digits of a number, and writes zeros for the rest of one that was typed longer.
DIGITS = 15

_is_date = lru_cache(is_date_format)


def shown(value: float, pattern: str, epoch: datetime, pack: Pack) -> str | None:
    """None if the cell has lost what was typed in it."""
    if not _is_date(pattern):
        return _number(value, pattern) if abs(value) < 10**DIGITS or "E+" in pattern else None
    try:
        return moment(from_excel(value, epoch, is_timedelta_format(pattern)), pattern, pack)
    except (OverflowError, ValueError):
        return None


def moment(value: date | time | timedelta, pattern: str, pack: Pack) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    if isinstance(value, time):
        return value.isoformat("seconds").removesuffix(":00")
    has_clock = isinstance(value, datetime) and value.time() != time()
    clock = moment(value.time(), "", pack) if isinstance(value, datetime) else ""
    pattern = LAYOUT.sub("", pattern.split(";")[0]).lower()
    if not re.search("[yd]", pattern) and "h" in pattern:
        return clock
    day = _day(value, pattern, pack)
    return f"{day} {clock}" if has_clock else day


def _day(value: date, pattern: str, pack: Pack) -> str:
    """Year first, since 01/02 reads two ways. A part that is not shown was never typed."""
    has_year, has_day = "y" in pattern or "d" not in pattern, "d" in pattern or "y" not in pattern
    if "月" in pattern or "年" in pattern:
        month = f"{value.month}月" * ("m" in pattern)
        return f"{value.year}年" * has_year + month + f"{value.day}日" * has_day
    if not has_year:
        form: str = pack.rules("sheets")["dates"]["day_of_month" if "m" in pattern else "day"]
        return form.format(value)
    return value.isoformat()[: 10 if has_day else 7 if "m" in pattern else 4]


def _number(value: float, pattern: str) -> str:
    plain = f"{value:.{DIGITS}g}"
    if pattern == "General":
        return plain
    if fraction := FRACTION.search(pattern):
        whole, part = divmod(Fraction(abs(value)).limit_denominator(10 ** len(fraction[1]) - 1), 1)
        return "-" * (value < 0) + (" ".join(str(each) for each in (whole, part) if each) or "0")
    found = NUMBER.fullmatch(pattern.split(";")[0])
    if not found or found[2].endswith(","):
        return plain
    before, after = (LAYOUT.sub(lambda mark: mark[1] or "", found[n]) for n in (1, 5))
    number = abs(Decimal(plain)) * (100 if "%" in re.sub(r'"[^"]*"|\\.', "", found[5]) else 1)
    digits = f"{number:f}" if found[2] == "General" else _digits(number, *found.group(2, 3, 4))
    return f"{'-' * (value < 0)}{before.lstrip()}{digits}{after}".strip()


def _digits(number: Decimal, whole: str, fixed: str | None, optional: str | None) -> str:
    least, most = len(fixed or ""), len(fixed or "") + len(optional or "")
    with localcontext(rounding=ROUND_HALF_UP):
        units, _, decimals = f"{number:{',' * (',' in whole)}.{most}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(least, "0")
    return f"{units.zfill(whole.count('0'))}.{decimals}".rstrip(".")
