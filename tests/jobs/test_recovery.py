import uuid

import pytest
from django.utils import timezone

from apps.jobs.models import Job
from apps.jobs.recovery import LONGEST_WAIT, MAX_ATTEMPTS, SILENCE, recover_jobs
from apps.jobs.running import Run, Stopped


def fall_silent(job, **fields):
    Job.objects.filter(pk=job.pk).update(touched_at=timezone.now() - 2 * SILENCE, **fields)


def test_a_dead_workers_job_is_done_by_another(domain, job, messages, work):
    dead = Run(job.pk, uuid.uuid4())
    fall_silent(job, state="running", claim=dead.claim, attempts=1)
    assert len(messages(recover_jobs)) == 1
    with pytest.raises(Stopped):
        dead.finish("")
    work()
    assert domain.documents.count() == 1


def test_a_lost_message_is_sent_again_once(job, messages):
    assert messages(recover_jobs) == []
    fall_silent(job)
    assert len(messages(recover_jobs)) == 1
    assert messages(recover_jobs) == []


def test_a_living_job_and_those_behind_it_are_left_alone(domain, job, messages):
    living = domain.jobs.create(kind=job.kind, state="running", claim=uuid.uuid4())
    fall_silent(job)
    assert messages(recover_jobs) == []
    living.refresh_from_db()
    assert living.state == "running"


def test_a_job_that_keeps_killing_its_worker_is_given_up(job, messages):
    fall_silent(job, state="running", claim=uuid.uuid4(), attempts=MAX_ATTEMPTS)
    assert messages(recover_jobs) == []
    job.refresh_from_db()
    assert job.state == "failed"
    assert "interrupted several times" in job.message


def test_a_lost_message_is_sent_again_even_if_the_queue_never_rests(domain, job, messages):
    domain.jobs.create(kind=job.kind, state="running", claim=uuid.uuid4())
    Job.objects.filter(pk=job.pk).update(touched_at=timezone.now() - 2 * LONGEST_WAIT)
    assert messages(recover_jobs) == ["default"]
