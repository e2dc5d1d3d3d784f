from apps.jobs.actions import cancel
from tests.responses import is_refused


def test_a_cancelled_job_runs_again_once(domain, job, editor, messages, work):
    cancel(job)

    def retry():
        editor.post(f"/d/library/jobs/{job.pk}/retry/")

    assert len(messages(retry)) == 1
    assert messages(retry) == []
    work()
    assert domain.documents.count() == 1


def test_others_cannot_retry(domain, job, reader, outsider, anonymous):
    cancel(job)
    assert is_refused("post", f"/d/library/jobs/{job.pk}/retry/", reader, outsider, anonymous)
    assert outsider.post(f"/d/harbour/jobs/{job.pk}/retry/").status_code == 404
    assert domain.jobs.get().state == "cancelled"
