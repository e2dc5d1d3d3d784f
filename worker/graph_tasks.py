"""Finding triples in a domain's texts."""

from apps.graph.actions.candidates import extract
from apps.jobs.models import Job
from apps.jobs.running import run_job
from worker.app import app


@app.task(name=Job.Kind.EXTRACT.value)
def extract_triples(job_id: int) -> None:
    run_job(job_id, extract)
