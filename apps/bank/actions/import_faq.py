"""A sheet of questions and answers as an upload: its job and its report."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext_noop

from apps.bank.actions.import_pairs import Importer
from apps.bank.actions.import_report import save_report
from apps.bank.actions.record import chunks
from apps.bank.models import Entry
from apps.bank.serving import sync_bank
from apps.bank.wording import REASONS
from apps.documents.indexing import sync_index
from apps.documents.models import Version
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from wenqu.sheets.faq import Faq, Pair
from wenqu.sheets.records import Records

# So little waits to be indexed that a cancelled import leaves askers only seconds of work.
CHUNKS_UNINDEXED = 10

IMPORTED = gettext_noop(
    "Questions and answers: %(pairs)s (new: %(new)s, updated: %(updated)s). "
    "Rows taken: %(rows)s; left out: %(left_out)s."
)
NOTHING = gettext_noop("The sheet has no row with both a question and an answer.")
ROW_REASONS = REASONS | {
    "status": gettext_noop("The status is not draft, published or rejected."),
    "repeated": gettext_noop("An earlier row gives this question another answer."),
    "outdated": gettext_noop("The source has changed, and the answer has been corrected since."),
    "ragged": gettext_noop("There are more cells than headers. Put the answer in quotes."),
    "formula": gettext_noop(
        "A cell shows an error, or a number that has lost digits. Type its value again as text."
    ),
    "no_headers": gettext_noop("This worksheet has no question and answer columns."),
    "as_headers": gettext_noop("This row was taken for the headers."),
}


def import_faq(run: Run, version: Version, faq: Faq, records: Records) -> None:
    job = Job.objects.select_related("created_by").get(pk=run.job_id)
    importer = Importer(version.domain, job.created_by)
    # While a running job has this type, askers use the index as it is and do not wait for it.
    run.update(result={"type": "faq"})
    _save(run, importer, importer.gather(faq.pairs))
    places = dict(importer.refused)
    texts = {
        pair.place: " | ".join(filter(None, (pair.question, pair.answer)))
        for pair in faq.pairs
        if pair.place in places
    }
    refused = [(place, ROW_REASONS[code]) for place, code in (*faq.refused, *importer.refused)]
    report, pairs = save_report(run, refused, records, texts), len(importer.saved)
    if not pairs:
        raise Failure(NOTHING)
    sync_index(version.domain)
    rows = {"rows": len(faq.pairs) - len(importer.refused), "left_out": len(refused)}
    run.update(result={"type": "faq", "pairs": pairs, **report})
    run.finish(IMPORTED, pairs=pairs, new=importer.new, updated=importer.updated, **rows)


def _save(run: Run, importer: Importer, rows: Sequence[tuple[Pair, Entry]]) -> None:
    """It indexes as it goes, so it leaves no task to do that."""
    parts, done = chunks(rows), 0
    for number, chunk in enumerate(parts, 1):
        with transaction.atomic():
            importer.domain.lock()
            run.report(done, len(rows))
            importer.save(chunk)
        done += len(chunk)
        if number % CHUNKS_UNINDEXED == 0 or number == len(parts):
            sync_bank(importer.domain)
