from apps.documents.actions.ingest import ingest
from apps.jobs.running import run_job
from tests.responses import is_refused


def test_a_waiting_job_never_starts(domain, job, editor):
    assert "Cancelled" in editor.post(f"/d/library/jobs/{job.pk}/cancel/", follow=True).text
    run_job(job.pk, ingest)
    assert not domain.documents.exists()


def test_a_running_job_stops_and_publishes_nothing(domain, job, editor):
    run_job(job.pk, ingest, lambda *progress: editor.post(f"/d/library/jobs/{job.pk}/cancel/"))
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("cancelled", 1)
    assert not domain.documents.exists()


def test_a_finished_job_stays_finished(domain, job, editor, work):
    work()
    editor.post(f"/d/library/jobs/{job.pk}/cancel/")
    assert domain.jobs.get().state == "done"


def test_others_cannot_cancel(domain, job, reader, outsider, anonymous):
    assert is_refused("post", f"/d/library/jobs/{job.pk}/cancel/", reader, outsider, anonymous)
    assert outsider.post(f"/d/harbour/jobs/{job.pk}/cancel/").status_code == 404
    assert domain.jobs.get().state == "queued"
