"""Counting and expiring logs, asking the checks and looking for conflicts."""

from apps.domains.models import Domain
from apps.insights.actions.count import count_all
from apps.insights.actions.find_conflicts import find_conflicts
from apps.insights.actions.forget import expire
from apps.insights.actions.run_checks import run_checks
from apps.insights.actions.start import check_if_changed
from apps.insights.models import Check
from apps.jobs.models import Job
from apps.jobs.running import run_job
from worker.app import app
from worker.sweeper import every


@app.task(name=Job.Kind.CHECK.value)
def check(job_id: int) -> None:
    run_job(job_id, run_checks)


@app.task(name=Job.Kind.CONFLICTS.value)
def conflicts(job_id: int) -> None:
    run_job(job_id, find_conflicts)


@every(30)
def check_what_changed() -> None:
    for domain in Domain.objects.filter(pk__in=Check.objects.values("domain")):
        check_if_changed(domain)


@every(300)
def count_and_expire_logs() -> None:
    for domain in Domain.objects.all():
        count_all(domain)
        expire(domain)
