from apps.jobs.actions import cancel
from tests.responses import is_refused

URL = "/d/library/jobs/clear/"


def test_only_ended_jobs_go_and_their_documents_stay(domain, job, editor, work):
    editor.post(URL)
    assert domain.jobs.exists()
    work()
    editor.post(URL)
    assert not domain.jobs.exists()
    assert domain.versions.current().exists()


def test_others_cannot_clear(domain, job, reader, outsider, anonymous):
    cancel(job)
    assert is_refused("post", URL, reader, outsider, anonymous)
    outsider.post("/d/harbour/jobs/clear/")
    assert domain.jobs.exists()
