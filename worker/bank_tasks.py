"""Generating entries, and keeping the indexes in step with them."""

from functools import partial

from apps.bank.actions.generate import TURN_SECONDS, generate
from apps.bank.actions.record import INDEX_TASK
from apps.domains.models import Domain
from apps.jobs.models import Job
from apps.jobs.outages import waiting_out_outages
from apps.jobs.running import run_job
from apps.search.upkeep import sync_domain
from worker.app import app


@app.task(name=Job.Kind.GENERATE.value)
def generate_entries(job_id: int) -> None:
    """The settings route it to the `gpu` queue."""
    run_job(job_id, partial(generate, seconds=TURN_SECONDS))


@app.task(name=INDEX_TASK)
def index_entries(domain_id: int) -> None:
    if domain := Domain.objects.filter(pk=domain_id).first():
        with waiting_out_outages():
            sync_domain(domain)
