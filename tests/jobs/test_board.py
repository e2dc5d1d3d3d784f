from apps.jobs.running import run_job
from tests.responses import HTMX, is_refused

URL = "/d/library/jobs/"


def test_it_shows_progress_and_refreshes_until_the_end(job, editor):
    seen = []

    def work(run):
        run.report(3, 8)
        seen.append(editor.get(URL, {"finished": 0}, headers=HTMX))
        run.finish("")

    run_job(job.pk, work)
    during, after = seen[0], editor.get(URL, {"finished": 0}, headers=HTMX)
    assert 'value="3" max="8"' in during.text
    assert "every 1s" in during.text
    assert "HX-Trigger" not in during
    assert "every 1s" not in after.text
    assert after["HX-Trigger"] == "job-finished"


def test_without_scripts_it_is_a_whole_page(job, editor):
    assert "<html" in editor.get(URL).text
    assert "<html" not in editor.get(URL, headers=HTMX).text


def test_each_viewer_reads_the_outcome_in_their_language(job, editor, work):
    work()
    assert "Added. Passages: 4." in editor.get(URL).text
    assert "已添加，共 4 个段落。" in editor.get(URL, headers={"Accept-Language": "zh-CN"}).text


def test_others_cannot_watch(job, reader, outsider, anonymous):
    assert is_refused("get", URL, reader, outsider, anonymous)
    assert job.label not in outsider.get("/d/harbour/jobs/").text
