import threading

from apps.jobs.broker import send_on_commit
from apps.jobs.models import Job
from worker.app import app
from worker.lanes import Lanes


def test_every_kind_of_job_has_a_task():
    app.loader.import_default_modules()
    assert set(Job.Kind.values) <= set(app.tasks)


def test_generation_has_a_queue_of_its_own(db, messages):
    def queues(kind):
        return messages(lambda: send_on_commit(kind, 1))

    assert queues(Job.Kind.INGEST) == ["default"]
    assert queues(Job.Kind.GENERATE) == ["gpu"]


def test_a_backlog_on_one_queue_does_not_hold_up_the_other():
    pool, release = Lanes(app=app), threading.Event()
    pool.start()

    def submit(queue, work):
        request = {"delivery_info": {"routing_key": queue}}
        return pool.apply_async(lambda *message: work(), ("task", "id", request), callback=bool)

    backlog = [submit("gpu", release.wait) for _ in range(20)]
    try:
        submit("default", lambda: None).get(timeout=60)
        assert not any(result.f.done() for result in backlog)
    finally:
        release.set()
        pool.stop()
