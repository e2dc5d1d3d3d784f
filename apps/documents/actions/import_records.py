"""Uploads that hold records, such as questions with their answers, rather than a document."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from django.utils.translation import gettext_noop

from apps.bank.actions.import_faq import import_faq
from apps.documents.models import Version
from apps.graph.actions.import_triples import import_rdf, import_tables
from apps.jobs.running import Failure, Run
from wenqu import parsing
from wenqu.graph.files import RDF_SUFFIXES
from wenqu.sheets import BadSheet, Table, read_tables

# Each says whether the tables were of its kind and, if so, has saved them and finished the job.
IMPORTERS: list[Callable[[Run, Version, Sequence[Table]], bool]] = [import_faq, import_tables]

NOT_RECORDS = gettext_noop(
    "No question and answer columns were found, and no triples. Put a row of headers above them: "
    "问题 and 答案; 主语, 关系 and 宾语; or 名称 and a column for each relation."
)
CANNOT_REPLACE = gettext_noop("A sheet cannot replace a document. Upload it as a new file.")
BAD_ROW = {
    "quotes": gettext_noop(
        "Row %(row)s has a quotation mark that is never closed, or text after a closing one. "
        "Correct it, or save the sheet as .xlsx."
    ),
    "json": gettext_noop("Row %(row)s is not a JSON object."),
}


def import_records(run: Run, version: Version, data: bytes) -> bool:
    """False if the file is to be read as a document. Whatever replaces a document is one."""
    suffix = PurePosixPath(version.name).suffix.lower()
    may_be_document = suffix in parsing.SUFFIXES
    if version.document_id and may_be_document:
        return False
    if suffix in RDF_SUFFIXES and not version.document_id:
        import_rdf(run, version, data)
        version.delete()
        return True
    try:
        tables = [] if version.document_id else read_tables(data, suffix, version.domain.language)
    except BadSheet as error:
        raise Failure(BAD_ROW[error.code], row=error.row) from error
    if tables and any(importer(run, version, tables) for importer in IMPORTERS):
        version.delete()
        return True
    if may_be_document:
        return False
    raise Failure(CANNOT_REPLACE if version.document_id else NOT_RECORDS)
