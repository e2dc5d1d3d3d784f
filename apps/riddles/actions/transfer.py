"""Riddles from a sheet, and to one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from apps.bank.sheet_notes import BAD_ROW
from apps.documents.reasons import REASONS
from apps.riddles import language
from apps.riddles.forms import RiddleForm
from apps.riddles.models import Riddle, RiddleQuerySet
from apps.riddles.places import Place
from wenqu.packs import Pack
from wenqu.parsing.errors import UnreadableFile
from wenqu.sheets import SUFFIXES, BadSheet, Row, Table, read_tables
from wenqu.sheets.formulas import unguarded
from wenqu.sheets.headers import Headers, find_headers
from wenqu.sheets.writing import Sheet

MOST_ROWS, MOST_MEGABYTES = 5000, 5
# JSON can spell half a character, which no database will store.
SURROGATE = re.compile("[\ud800-\udfff]")
FIELDS = {
    "riddle": "text",
    "hint": "category",
    "answer": "answer",
    "variants": "variants",
    "distractors": "distractors",
    "explanation": "explanation",
}


@dataclass(frozen=True)
class Line:
    """What became of a row. `fault` is empty if its riddle was added."""

    place: str
    text: str
    fault: str = ""


def import_riddles(place: Place, file: UploadedFile, code: str = "") -> list[Line]:
    """Adds the rows that are sound, and changes no riddle that is already there.

    `code` is the language of rows that name none. Without it, their script tells.
    """
    pack = language.pack_for(code, place.language if place else None)
    sheets = _sheets(file, pack)
    if sum(len(headers.body) for _table, headers in sheets) > MOST_ROWS:
        raise ValidationError(_("Import up to %(count)s rows at a time.") % {"count": MOST_ROWS})
    known = set(Riddle.objects.filter(domain=place).values_list("key", flat=True))
    report, riddles = [], []
    for table, headers in sheets:
        for row in headers.body:
            try:
                riddle = _riddle(place, table, headers, row, code)
                if riddle.key in known:
                    raise ValidationError(_("This riddle is already here."))
            except ValidationError as error:
                text = SURROGATE.sub("", headers.cell(row, "riddle"))
                report.append(Line(table.place(row), text, " ".join(error.messages)))
            else:
                known.add(riddle.key)
                riddles.append(riddle)
                report.append(Line(table.place(row), riddle.text))
    Riddle.objects.bulk_create(riddles, ignore_conflicts=True)
    return report


def _sheets(file: UploadedFile, pack: Pack) -> list[tuple[Table, Headers]]:
    suffix = PurePosixPath(file.name or "").suffix.lower()
    if suffix not in SUFFIXES:
        raise ValidationError(_(REASONS["unsupported"]))
    if (file.size or 0) > MOST_MEGABYTES * 2**20:
        raise ValidationError(_(REASONS["too_large"]))
    try:
        tables = read_tables(file.read(), suffix, pack.language)
    except UnreadableFile as error:
        raise ValidationError(_(REASONS[error.code])) from error
    except BadSheet as error:
        raise ValidationError(_(BAD_ROW[error.code]) % {"row": error.row}) from error
    found = [(table, _headers(table)) for table in tables]
    if sheets := [(table, headers) for table, headers in found if headers]:
        return sheets
    raise ValidationError(
        _("No columns headed 谜面 and 谜底, or “riddle” and “answer”, were found.")
    )


def _headers(table: Table) -> Headers | None:
    """In any of the languages, whichever the riddles are in."""
    own = [language.rules("sheets", pack)["headers"] for pack in language.packs()]
    words = {role: " ".join(each[role] for each in own) for role in own[0]}
    return find_headers(table, words, ["riddle", "answer"], language.pack_for())


def _riddle(place: Place, table: Table, headers: Headers, row: Row, code: str) -> Riddle:
    if row.uncalculated & {at for columns in headers.columns.values() for at in columns}:
        raise ValidationError(_("A cell holds an error, or a formula with no value."))
    if any(map(SURROGATE.search, row.cells)):
        raise ValidationError(_(REASONS["binary"]))
    if table.is_delimited and headers.is_overrun(row):
        raise ValidationError(_("The row has more cells than headers. Quote text with commas."))
    cells = {field: headers.cell(row, role) for role, field in FIELDS.items()}
    for role in ("variants", "distractors"):
        cells[role] = "\n".join(row.cell(at) for at in headers.columns.get(role, []))
    if table.is_delimited:
        cells = {field: unguarded(cell) for field, cell in cells.items()}
    status = _status(headers.cell(row, "status"))
    riddle = Riddle(domain=place, origin=Riddle.Origin.IMPORTED, status=status)
    riddle.language = language.pack_for(place.language if place else None).language
    cells["language"] = _language(headers.cell(row, "language")) or code
    form = RiddleForm(cells, instance=riddle)
    if not form.is_valid():
        raise ValidationError([f"{form[name].label}: {e[0]}" for name, e in form.errors.items()])
    return riddle.settle()


def _language(cell: str) -> str:
    """A code, or a language's own name for itself."""
    return {name.lower(): code for code, name in language.names()}.get(cell.lower(), cell.lower())


def _status(cell: str) -> str:
    if not cell:
        return Riddle.Status.PUBLISHED
    for pack in language.packs():
        for status, words in pack.rules("sheets")["faq"]["statuses"].items():
            if language.bare(cell, pack) in words.split():
                return str(status)
    raise ValidationError(_("The status is not published, draft or rejected."))


def riddle_sheet(riddles: RiddleQuerySet) -> Sheet:
    return Sheet([*FIELDS, "status", "origin", "language"], _rows(riddles))


def _rows(riddles: RiddleQuerySet) -> Iterator[list[str | list[str]]]:
    for r in riddles.order_by("pk").iterator():
        worded = [r.text, r.asking if r.category else "", r.answer, r.variants, r.distractors]
        yield [*worded, r.explanation, r.status, r.origin, r.language]
