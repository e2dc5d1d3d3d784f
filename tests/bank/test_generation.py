from functools import partial

import pytest

from apps.bank.actions.generate import BATCH, generate, start_generation, undrafted
from apps.documents.actions.supersede import supersede
from apps.jobs import actions
from apps.jobs.models import Job
from apps.jobs.running import run_job
from tests.samples import LENDING_RULES, PARKING_RULES
from worker.app import app

NUMERALS = "一二三四五六七八九十"
ROOMS = "# 青川市文化馆场地规则\n\n" + "\n\n".join(
    f"第{numeral}条 {n}号活动室的使用费为每小时{n * 10}元。"
    for n, numeral in enumerate(NUMERALS, 1)
)


def test_drafts_rest_on_their_passages_and_a_second_run_changes_nothing(
    domain, add_document, editor, work, change
):
    add_document(domain)
    editor.post("/d/library/bank/generate/")
    work()
    entries = list(domain.entries.all())
    assert any("三十日" in entry.answer for entry in entries)
    assert all(
        e.status == "draft" and e.evidence in e.passage.text and e.short_answer for e in entries
    )
    assert domain.jobs.get().message == f"New drafts: {len(entries)}."
    change(entries[0], status="rejected")
    before = list(domain.entries.values())
    domain.documents.get().drafted_texts.all().delete()
    start_generation(domain)
    work()
    assert list(domain.entries.values()) == before


def test_a_cancelled_job_keeps_its_batches_and_resumes(domain, add_document):
    add_document(domain, "场地.md", ROOMS)
    job, progress = start_generation(domain), []

    def cancel_after_a_batch(done, total):
        if done:
            actions.cancel(job)

    run_job(job.pk, generate, cancel_after_a_batch)
    assert len(undrafted(domain)) == len(NUMERALS) - BATCH
    actions.retry(job)
    run_job(job.pk, generate, lambda done, total: progress.append((done, total)))
    assert progress == [(BATCH, len(NUMERALS)), (len(NUMERALS), len(NUMERALS))]
    assert domain.jobs.get().state == Job.State.DONE


def test_after_its_turn_a_job_queues_again(domain, add_document):
    add_document(domain, "条款.md", "\n\n".join(f"第{n}条 删去{n}。" for n in NUMERALS))
    job = start_generation(domain)
    run_job(job.pk, partial(generate, seconds=0))
    job.refresh_from_db()
    assert (job.state, job.done, job.attempts) == (Job.State.QUEUED, BATCH, 0)


def test_only_new_text_in_force_is_read(domain, add_document, work):
    parking, lending = add_document(domain, "停车.md", PARKING_RULES), add_document(domain)
    start_generation(domain, parking)
    work()
    assert len(undrafted(domain)) == LENDING_RULES.count("条 ")
    supersede(lending, parking)
    add_document(domain, "停车.md", PARKING_RULES.replace("五元", "八元"), replaces=parking)
    assert len(undrafted(domain)) == 1


def test_asking_twice_gives_one_job(domain):
    assert start_generation(domain) == start_generation(domain)


@pytest.mark.parametrize(("task", "queue"), [(Job.Kind.GENERATE, "gpu"), ("sync_bank", "default")])
def test_only_generation_goes_to_the_gpu_queue(task, queue):
    assert app.amqp.router.route({}, str(task))["queue"].name == queue
