"""Each task takes ids and can run twice without harm."""

from apps.documents.actions.ingest import ingest
from apps.documents.indexing import SYNC_TASK, sync_index
from apps.domains.models import Domain
from apps.jobs.hosts import announce
from apps.jobs.models import Job, Presence
from apps.jobs.outages import waiting_out_outages
from apps.jobs.recovery import recover_jobs
from apps.jobs.running import run_job
from apps.search.upkeep import keep_indexes
from worker.app import app
from worker.sweeper import every

every(5)(recover_jobs)
every(30)(keep_indexes)


@every(Presence.EVERY_SECONDS)
def announce_worker() -> None:
    announce(app.amqp.queues.consume_from)


@app.task(name=Job.Kind.INGEST.value)
def ingest_upload(job_id: int) -> None:
    run_job(job_id, ingest)


@app.task(name=SYNC_TASK)
def sync_domain_index(domain_id: int) -> None:
    if domain := Domain.objects.filter(pk=domain_id).first():
        with waiting_out_outages():
            sync_index(domain)
