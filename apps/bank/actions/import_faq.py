"""A sheet of questions and answers as an upload: its job, limits and report."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop

from apps.bank.actions.import_pairs import Importer
from apps.bank.actions.record import changing, chunks
from apps.bank.serving import sync_bank
from apps.bank.wording import REASONS
from apps.documents.indexing import sync_index
from apps.documents.models import Version
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from wenqu.sheets import Table
from wenqu.sheets.faq import read_faq

MAX_ROWS = 20_000

IMPORTED = gettext_noop("Questions and answers: %(pairs)s (new: %(new)s, updated: %(updated)s).")
NOTHING = gettext_noop("The sheet has no row with both a question and an answer.")
TOO_MANY = gettext_noop("A sheet can have at most %(limit)s rows. Split it into parts.")
ROW_REASONS = REASONS | {
    "status": gettext_noop("The status is not draft, published or rejected."),
    "repeated": gettext_noop("An earlier row gives this question another answer."),
    "outdated": gettext_noop("The source has changed, and the answer has been corrected since."),
    "ragged": gettext_noop("There are more cells than headers. Put the answer in quotes."),
    "formula": gettext_noop("A formula has no value. Replace it with its text."),
    "no_headers": gettext_noop("This worksheet has no question and answer columns."),
}


def import_faq(run: Run, version: Version, tables: Sequence[Table]) -> bool:
    faq = read_faq(tables, version.domain.language)
    if faq is None:
        return False
    if len(faq.pairs) > MAX_ROWS:
        raise Failure(TOO_MANY, limit=MAX_ROWS)
    job = Job.objects.select_related("created_by").get(pk=run.job_id)
    importer = Importer(version.domain, job.created_by, list(faq.refused))
    rows = importer.gather(faq.pairs)
    for chunk in chunks(rows):
        with changing(version.domain):
            run.report(len(importer.saved), len(rows))
            importer.save(chunk)
    order = {place: n for n, place in enumerate(t.place(r) for t in tables for r in t.rows)}
    refused = sorted(importer.refused, key=lambda refusal: order[refusal[0]])
    run.update(refusals=[[place, ROW_REASONS[code]] for place, code in refused])
    if not importer.saved:
        raise Failure(NOTHING)
    sync_bank(version.domain, run.report)
    sync_index(version.domain)
    run.update(result={"type": "faq", "pairs": len(importer.saved)})
    run.finish(IMPORTED, pairs=len(importer.saved), new=importer.new, updated=importer.updated)
    return True
