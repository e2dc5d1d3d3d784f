"""The job that drafts entries. Each batch is saved whole, so the job can stop after any."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from apps.accounts.models import Visitor
from apps.bank.actions.add_drafts import Proposal, add_drafts, find_twins
from apps.bank.models import DraftedText, Origin
from apps.bank.wording import digest
from apps.documents.indexing import catch_up, sync_index
from apps.documents.library import DomainLibrary
from apps.documents.models import Document, Passage
from apps.domains.models import Domain
from apps.graph.actions.generate import draft_from_graph
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.preparing import needing_models, prepare_in_job
from apps.jobs.running import Run
from wenqu.questions.draft import Draft
from wenqu.runtime.devices import has_cuda

# Passages that are drafted and saved together.
BATCH, GPU_BATCH = 8, 64
# After a turn the job goes to the back of the queue, so that one large domain holds up no other.
TURN_SECONDS = 30
DRAFTED = gettext_noop("New drafts: %(count)s.")


@transaction.atomic
def start_generation(
    domain: Domain,
    document: Document | None = None,
    by: Visitor | None = None,
    background: bool = True,
) -> Job:
    """Asking twice gives the same job. Without `background` the caller runs it."""
    domain.lock()
    options = {"document": document.pk} if document else {}
    under_way = domain.jobs.active().filter(kind=Job.Kind.GENERATE) if background else []
    if job := next((job for job in under_way if job.options == options), None):
        return job
    job = domain.jobs.create(
        kind=Job.Kind.GENERATE,
        label=(_("Questions for %(name)s") % {"name": document or domain})[:255],
        options=options,
        result={"drafts": 0},
        created_by_id=by.pk if by else None,
    )
    if background:
        enqueue(job)
    return job


def generate(run: Run, seconds: float | None = None) -> None:
    """Works to the end or, given `seconds`, for a turn of about that long."""
    job = Job.objects.select_related("domain").get(pk=run.job_id)
    started, whole = time.monotonic(), "document" not in job.options
    with needing_models():
        prepare_in_job(run, job.domain.language)
        batches = chain(_draft_from_passages(run, job), draft_from_graph(run, job) if whole else ())
        for done, total in batches:
            # A job that gets on is not what kills its workers.
            run.update(attempts=0)
            run.report(done, total)
            if done < total and seconds is not None and time.monotonic() - started >= seconds:
                run.update(state=Job.State.QUEUED)
                enqueue(job)
                return
        sync_index(job.domain)
    run.finish(DRAFTED, count=job.result["drafts"])


def _draft_from_passages(run: Run, job: Job) -> Iterator[tuple[int, int]]:
    """Gives its progress after each batch."""
    done, waiting = job.drafted_texts.count(), undrafted(job.domain, job.options.get("document"))
    run.report(done, done + len(waiting))
    catch_up(job.domain)
    # After an interruption a turn saves each passage, so that it gets on between frequent kills.
    size = 1 if job.attempts > 1 else GPU_BATCH if has_cuda() else BATCH
    for at in range(0, len(waiting), size):
        _draft_batch(run, job, waiting[at : at + size])
        yield done + min(at + size, len(waiting)), done + len(waiting)


def undrafted(domain: Domain, document_id: int | None = None) -> list[int]:
    """The passages in force whose text generation has not read, in reading order."""
    passages = Passage.objects.citable(domain).filter(version__document__superseded_by=None)
    if document_id:
        passages = passages.filter(version__document=document_id)
    read = set(
        DraftedText.objects.filter(document__domain=domain).values_list("document", "digest")
    )
    waiting: dict[tuple[int, str], int] = {}
    for pk, document, text in passages.values_list("pk", "version__document", "text"):
        waiting.setdefault((document, digest(text)), pk)
    return [pk for text, pk in waiting.items() if text not in read]


def save_drafts(
    run: Run, job: Job, proposals: Sequence[Proposal], twins: dict[Proposal, int]
) -> None:
    """Call it in the batch's transaction, which is then undone if the job has been cancelled."""
    job.result["drafts"] += sum(p.is_new for p in add_drafts(job.domain, proposals, twins))
    run.update(result=job.result)


def _draft_batch(run: Run, job: Job, ids: Sequence[int]) -> None:
    from wenqu.questions.drafter import load_drafter

    domain, library = job.domain, DomainLibrary(job.domain)
    in_force = Passage.objects.citable(domain).filter(version__document__superseded_by=None)
    rows = in_force.select_related("version").in_bulk(ids)
    drafts = load_drafter(domain.language).draft(library.sources(rows), library)
    proposals = [_proposal(draft, rows[draft.source.id]) for draft in drafts]
    twins = find_twins(domain, proposals)
    with transaction.atomic():
        domain.lock()
        # The document may have been replaced while the models were at work.
        standing = set(in_force.filter(pk__in=rows).select_related("version"))
        save_drafts(run, job, [p for p in proposals if p.passage in standing], twins)
        read = [
            DraftedText(document_id=row.version.document_id, digest=digest(row.text), job=job)
            for row in standing
            if row.version.document_id
        ]
        DraftedText.objects.bulk_create(read, ignore_conflicts=True)


def _proposal(draft: Draft, passage: Passage) -> Proposal:
    start, end = draft.evidence
    short = [min(max(place, start), end) - start for place in draft.highlight]
    return Proposal(
        draft.question,
        draft.answer,
        Origin.PASSAGE,
        passage.text[start:end],
        (short[0], short[1]),
        draft.similar,
        draft.confidence,
        passage,
        passage.version.name,
    )
