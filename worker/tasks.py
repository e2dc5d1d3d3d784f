"""Each task takes ids and can run twice without harm. The settings route the slow ones."""

from collections.abc import Callable
from functools import partial

from apps.bank.actions.generate import TURN_SECONDS, generate
from apps.bank.actions.record import INDEX_TASK
from apps.documents.actions.ingest import ingest
from apps.documents.indexing import SYNC_TASK, sync_index
from apps.domains.models import Domain
from apps.graph.actions.candidates import extract
from apps.insights.actions.find_conflicts import find_conflicts
from apps.insights.actions.run_checks import run_checks
from apps.jobs.models import Job
from apps.jobs.outages import waiting_out_outages
from apps.jobs.running import run_job
from apps.knowledge.actions.download import download
from apps.riddles.actions import generate as riddles
from apps.search.upkeep import sync_domain
from worker.app import app


@app.task(name=Job.Kind.INGEST.value)
def ingest_upload(job_id: int) -> None:
    run_job(job_id, ingest)


@app.task(name=Job.Kind.GENERATE.value)
def generate_entries(job_id: int) -> None:
    run_job(job_id, partial(generate, seconds=TURN_SECONDS))


@app.task(name=Job.Kind.EXTRACT.value)
def extract_triples(job_id: int) -> None:
    run_job(job_id, extract)


@app.task(name=Job.Kind.RIDDLES.value)
def generate_riddles(job_id: int) -> None:
    run_job(job_id, riddles.generate)


@app.task(name=Job.Kind.CHECK.value)
def check(job_id: int) -> None:
    run_job(job_id, run_checks)


@app.task(name=Job.Kind.CONFLICTS.value)
def conflicts(job_id: int) -> None:
    run_job(job_id, find_conflicts)


@app.task(name=Job.Kind.CONCEPTNET.value)
def download_conceptnet(job_id: int) -> None:
    run_job(job_id, download)


@app.task(name=SYNC_TASK)
def index_documents(domain_id: int) -> None:
    _index(domain_id, sync_index)


@app.task(name=INDEX_TASK)
def index_entries(domain_id: int) -> None:
    _index(domain_id, sync_domain)


def _index(domain_id: int, sync: Callable[[Domain], object]) -> None:
    if domain := Domain.objects.filter(pk=domain_id).first():
        with waiting_out_outages():
            sync(domain)
