"""A file of triples as an upload: its job and its report."""

from dataclasses import replace

from django.utils.translation import gettext_noop

from apps.bank.actions.import_report import save_report
from apps.bank.actions.record import changing
from apps.documents.models import Version
from apps.graph.actions.follow import follow_triples
from apps.graph.actions.triples import CHUNK, save_triples, swap_triples
from apps.graph.reasons import REASONS
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from wenqu.graph.files import Batch
from wenqu.graph.triple import Triple
from wenqu.sheets.records import Records

IMPORTED = gettext_noop(
    "Triples: %(triples)s (new: %(new)s, removed: %(removed)s). "
    "Rows taken: %(rows)s; left out: %(left_out)s."
)
NOTHING = gettext_noop("The file has no row with a subject, a relation and an object.")
ROW_REASONS = REASONS | {
    "formula": gettext_noop(
        "A cell shows an error, or a number that has lost digits. Type its value again as text."
    )
}


def import_triples(run: Run, version: Version, batch: Batch, records: Records) -> None:
    domain, job = version.domain, Job.objects.select_related("created_by").get(pk=run.job_id)
    report = save_report(run, [(at, ROW_REASONS[code]) for at, code in batch.refused], records)
    if not batch.triples:
        raise Failure(NOTHING)
    triples = [replace(triple, origin=version.name) for triple in batch.triples]
    gone = _outdated(version, batch) if job.options.get("overwrite") else []
    before, total = domain.triples.count(), len(triples) + len(gone)
    # What has gone leaves first: were the job to stop, no value would stand beside its correction.
    for at in range(0, len(gone), CHUNK):
        with changing(domain):
            run.report(at, total)
            swap_triples(domain, gone[at : at + CHUNK], [], None)
    for at in range(0, len(triples), CHUNK):
        with changing(domain):
            run.report(len(gone) + at, total)
            save_triples(domain, triples[at : at + CHUNK], job.created_by)
            follow_triples(domain, triples[at : at + CHUNK])
    new = domain.triples.count() - before + len(gone)
    rows = {"rows": len(batch.rows), "left_out": len(batch.refused)}
    run.update(result={"type": "triples", "triples": len(triples), **report})
    run.finish(IMPORTED, triples=len(triples), new=new, removed=len(gone), **rows)


def _outdated(version: Version, batch: Batch) -> list[Triple]:
    """What an earlier file of this name said. Nothing, if a row of this one could not be read."""
    earlier = [] if batch.refused else version.domain.triples.filter(source=version.name).facts()
    return [triple for triple in earlier if replace(triple, id=0, origin="") not in batch.triples]
