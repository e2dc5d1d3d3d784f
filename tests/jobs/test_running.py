import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from apps.bank.actions.generate import generate, start_generation
from apps.jobs import running
from apps.jobs.models import Job
from apps.jobs.outages import NO_SEARCH
from apps.jobs.running import Failure, run_job
from tests.samples import PARKING_RULES
from wenqu.search.index import SearchUnavailable


def test_a_failure_keeps_its_reason(job):
    def work(run):
        raise Failure("No %(what)s.", what="paper")

    run_job(job.pk, work)
    job.refresh_from_db()
    assert (job.state, job.message) == ("failed", "No paper.")


def test_a_crash_ends_the_job_and_is_logged_but_not_shown(job, caplog):
    run_job(job.pk, lambda run: 1 / 0)
    job.refresh_from_db()
    assert (job.state, job.note) == ("failed", running.CRASHED)
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_of_several_workers_one_claims_it(job):
    ran, together = [], threading.Barrier(4)

    def worker(_):
        together.wait()
        run_job(job.pk, ran.append)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(4)))
    assert len(ran) == 1


@pytest.mark.django_db(transaction=True)
def test_a_silent_step_still_shows_life(job, monkeypatch):
    monkeypatch.setattr(running, "HEARTBEAT_SECONDS", 0.01)

    def work(run):
        claimed = Job.objects.get().touched_at
        for _ in range(3000):
            if Job.objects.get().touched_at > claimed:
                return run.finish("")
            time.sleep(0.01)
        return None

    run_job(job.pk, work)
    assert Job.objects.get().state == "done"


def test_an_outage_puts_the_job_back_however_often(job):
    def work(run):
        raise SearchUnavailable

    for _ in range(2):
        run_job(job.pk, work)
        job.refresh_from_db()
        assert (job.state, job.attempts, job.note) == ("queued", 0, NO_SEARCH)


def test_an_interrupted_generation_saves_passage_by_passage(domain, add_document):
    add_document(domain, "停车.md", PARKING_RULES)
    job, steps = start_generation(domain, background=False), []
    Job.objects.filter(pk=job.pk).update(attempts=1)
    run_job(job.pk, generate, lambda done, total: steps.append(done))
    assert steps == [0, 1, 2]
