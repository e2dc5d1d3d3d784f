"""Generating entries, and keeping the indexes in step with them."""

from functools import partial
from typing import Any

from apps.bank.actions.generate import TURN_SECONDS, generate
from apps.bank.actions.record import INDEX_TASK
from apps.bank.serving import sync_bank
from apps.documents.indexing import sync_index
from apps.domains.models import Domain
from apps.jobs.models import Job
from apps.jobs.running import run_job
from worker.app import app

GPU_QUEUE = "gpu"


@app.task(name=Job.Kind.GENERATE.value, bind=True, queue=GPU_QUEUE)
def generate_entries(task: Any, job_id: int) -> None:
    # Apps queue a job by its name alone, so one that arrives on another queue is passed on.
    if (task.request.delivery_info or {}).get("routing_key", GPU_QUEUE) != GPU_QUEUE:
        task.delay(job_id)
    else:
        run_job(job_id, partial(generate, seconds=TURN_SECONDS))


@app.task(name=INDEX_TASK)
def index_entries(domain_id: int) -> None:
    if domain := Domain.objects.filter(pk=domain_id).first():
        sync_bank(domain)
        sync_index(domain)
