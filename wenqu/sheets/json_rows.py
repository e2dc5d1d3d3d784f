"""JSON Lines as a table, whose row of headers, numbered 0, has the keys."""

import json
import re

from wenqu.sheets.limits import Budget
from wenqu.sheets.table import BadSheet, Row, Table


def read_json_rows(text: str) -> Table:
    keys: dict[str, None] = {}
    rows, budget = [], Budget()
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line := line.strip().strip("\ufeff\x1a"):
            record = _record(line, number)
            keys |= dict.fromkeys(record)
            budget.spend(rows=1, cells=len(keys))
            try:
                rows.append(Row(number, tuple(_text(record.get(key)) for key in keys)))
            except RecursionError as error:
                raise BadSheet("json", number) from error
    return Table(tuple(row for row in [Row(0, tuple(keys)), *rows] if any(row.cells)))


def _record(line: str, number: int) -> dict[str, object]:
    try:
        record = json.loads(line, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise BadSheet("json", number) from error
    if not isinstance(record, dict):
        raise BadSheet("json", number)
    return record


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)
