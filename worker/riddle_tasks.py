"""Drafting riddles, and clearing away rounds that were left."""

from apps.jobs.models import Job
from apps.jobs.running import run_job
from apps.riddles.actions.forget import forget_abandoned
from apps.riddles.actions.generate import generate
from worker.app import app
from worker.sweeper import every


@app.task(name=Job.Kind.RIDDLES.value)
def generate_riddles(job_id: int) -> None:
    run_job(job_id, generate)


@every(3600)
def forget_rounds() -> None:
    forget_abandoned()
