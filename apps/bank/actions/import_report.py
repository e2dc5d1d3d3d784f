"""The rows that an import left out, each with its reason."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from apps.bank.models import LeftOutRow
from apps.jobs.models import Job
from apps.jobs.running import Run
from wenqu.sheets.preview import excerpt
from wenqu.sheets.records import Records
from wenqu.sheets.writing import Sheet

# The job itself names this many, for the list of jobs and the API.
NAMED_ON_JOB = 100


@transaction.atomic
def save_report(
    run: Run,
    refused: Sequence[tuple[str, str]],
    records: Records,
    texts: Mapping[str, str] | None = None,
) -> dict[str, int]:
    """`refused` has places and reasons. Gives what the job's result says of them."""
    sheets = {name: at for at, name in enumerate(records.names)}

    def position(refusal: tuple[str, str]) -> tuple[int, int]:
        name, _, number = refusal[0].rpartition("!")
        return sheets[name], int(number)

    ordered, texts = sorted(refused, key=position), {**records.excerpts, **(texts or {})}
    run.update(refusals=ordered[:NAMED_ON_JOB])
    LeftOutRow.objects.filter(job=run.job_id).delete()
    rows = (
        LeftOutRow(job_id=run.job_id, place=place, reason=why, text=excerpt(texts.get(place, "")))
        for place, why in ordered
    )
    LeftOutRow.objects.bulk_create(rows, batch_size=1000)
    return {"rows_left_out": len(ordered)} if ordered else {}


def report_sheet(job: Job) -> Sheet:
    rows = job.left_out_rows.iterator()
    return Sheet(("row", "reason", "text"), ((row.place, row.why, row.text) for row in rows))
