"""Drafting riddles."""

from apps.jobs.models import Job
from apps.jobs.running import run_job
from apps.riddles.actions.generate import generate
from worker.app import app


@app.task(name=Job.Kind.RIDDLES.value)
def generate_riddles(job_id: int) -> None:
    run_job(job_id, generate)
