"""Fetching ConceptNet."""

from apps.jobs.models import Job
from apps.jobs.running import run_job
from apps.knowledge.actions.download import download
from worker.app import app


@app.task(name=Job.Kind.CONCEPTNET.value)
def download_conceptnet(job_id: int) -> None:
    run_job(job_id, download)
