"""Uploads that hold records, such as questions with their answers, rather than a document."""

from dataclasses import asdict
from pathlib import PurePosixPath

from apps.bank import sheet_notes as notes
from apps.bank.actions.import_faq import import_faq
from apps.bank.actions.import_wishes import wish_of
from apps.bank.models import LeftOutRow
from apps.documents.capped import capped
from apps.documents.models import Version
from apps.graph.actions.import_triples import import_triples
from apps.jobs.models import Job
from apps.jobs.preparing import prepare_in_job
from apps.jobs.running import Failure, Run
from wenqu import parsing, sheets
from wenqu.graph.files import BadRdf
from wenqu.sheets import limits
from wenqu.sheets.faq import Faq
from wenqu.sheets.headers import letter_of
from wenqu.sheets.records import SUFFIXES, Records, Wish, read_records


def import_records(run: Run, version: Version, data: bytes) -> bool:
    """False if the file is to be read as a document."""
    job, suffix = Job.objects.get(pk=run.job_id), PurePosixPath(version.name).suffix.lower()
    wish = wish_of(job)
    if suffix not in SUFFIXES or wish.kind == "document":
        return False
    # What replaces a document is one, unless it is a sheet that merely has the document's name.
    if version.document_id and not (job.options.get("overwrite") and suffix in sheets.SUFFIXES):
        if suffix in parsing.SUFFIXES:
            return False
        raise Failure(notes.CANNOT_REPLACE)
    records = _read(data, suffix, version.domain.language, wish)
    if records is None:
        return False
    try:
        _import(run, version, records, wish)
    except Failure:
        # The file stays with its job, and other columns may yet make sense of it.
        previews = [asdict(preview) for preview in records.previews]
        left_out = LeftOutRow.objects.filter(job=job).count()
        run.update(result={"previews": previews, "rows_left_out": left_out})
        raise
    version.delete()
    return True


def _read(data: bytes, suffix: str, language: str, wish: Wish) -> Records | None:
    try:
        return capped(read_records, data, suffix, language, wish)
    except sheets.BadSheet as error:
        raise Failure(notes.BAD_ROW[error.code], row=error.row) from error
    except BadRdf as error:
        raise Failure(notes.BAD_RDF, line=error.line) from error
    except limits.TooLarge as error:
        size = {"rows": f"{limits.ROWS:,}", "cells": f"{limits.CELLS:,}"}
        raise Failure(notes.TOO_LARGE, megabytes=limits.FILE_MEGABYTES, **size) from error


def _import(run: Run, version: Version, records: Records, wish: Wish) -> None:
    if records.found:
        prepare_in_job(run, version.domain.language)
    if isinstance(records.found, Faq):
        import_faq(run, version, records.found, records)
    elif records.found:
        import_triples(run, version, records.found, records)
    elif doubt := records.doubt:
        columns = ", ".join(map(letter_of, doubt.columns))
        raise Failure(notes.DOUBTS[doubt.code], row=doubt.place, columns=columns)
    elif not records.previews:
        raise Failure(notes.NO_COLUMNS if wish.kind == "triples" else notes.NO_PAIRS)
    else:
        raise Failure(notes.TO_CHOOSE if wish.preview else notes.NO_COLUMNS)
