"""Real faults, in processes that the tests have started."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.request import Request

import pytest

from tests.samples import (
    LENDING_RULES,
    LOAN_ANSWER,
    LOAN_QUESTION,
    PARKING_ANSWER,
    PARKING_QUESTION,
    PARKING_RULES,
)
from tests.servers.mishaps import frozen, midway, stopped
from tests.servers.programs import open_url
from tests.servers.visitor import eventually, rules

CANTEEN = "食堂在哪里？", "在二楼。"


@pytest.fixture(scope="module")
def small(run_site):
    with run_site() as site:
        yield site


@pytest.fixture(scope="module")
def large(run_site):
    with run_site("postgres", "redis", "search", "bucket") as site:
        yield site


@pytest.fixture(params=["small", "large"])
def site(request):
    return request.getfixturevalue(request.param)


def test_killed_workers_jobs_resume_and_nothing_is_doubled(site):
    domain = site.admin.new_domain()
    generation = domain.generate(domain.add("短.md", rules(12)))
    with midway(site, domain, generation) as workers:
        for worker in workers:
            worker.kill()
    saved = domain.listed("entries")
    ingestion = domain.upload("长.md", rules(300, "船厂规则"))
    with midway(site, domain, ingestion) as workers:
        for worker in workers:
            worker.kill()
    domain.finish(ingestion)
    ended, entries = domain.finish(generation), domain.listed("entries")
    assert [row["passages"] for row in domain.listed("documents")] == [12, 300]
    assert ended["done"] == ended["total"] == 12
    assert ended["result"]["drafts"] == len(entries) == len({row["question"] for row in entries})
    assert set() < {row["id"] for row in saved} <= {row["id"] for row in entries}


def test_a_document_deleted_while_its_replacement_is_indexed_stays_deleted(site):
    domain = site.admin.new_domain()
    document = domain.add("借阅.md", LENDING_RULES)
    job = domain.upload("借阅.md", f"{rules(300)}\n\n{LENDING_RULES}", replacing=document)
    with midway(site, domain, job):
        pass
    domain.call("DELETE", f"documents/{document}")
    # Its turn comes when the worker has left the other.
    domain.add("停车.md", PARKING_RULES)
    assert [row["name"] for row in domain.listed("documents")] == ["停车.md"]
    assert "借阅.md" not in (reply := domain.ask(LOAN_QUESTION)).text
    assert reply.json["outcome"] == "declined"


def test_a_document_deleted_while_questions_are_written_gets_no_more(site):
    domain = site.admin.new_domain()
    document = domain.add("港务.md", rules(40))
    job = domain.generate()
    with midway(site, domain, job):
        pass
    domain.call("DELETE", f"documents/{document}")
    left = domain.listed("entries")
    domain.finish(job)
    assert domain.listed("entries") == left
    assert not [row for row in left if row["passage"]]
    assert domain.listed("documents") == []
    assert not domain.ask("1号浮桥的检修周期是多久？").json["answered"]


def test_sqlite_is_never_locked_for_askers_uploaders_and_reviewers(small):
    domain = small.admin.new_domain()
    domain.add("借阅.md", LENDING_RULES)

    def ask(number):
        assert LOAN_ANSWER in domain.answer(LOAN_QUESTION)

    def upload(number):
        domain.finish(domain.upload(f"{number}.md", rules(5, f"{number}号港区规则")))

    def review(number):
        entry = domain.publish(f"{number}号食堂在哪里？", "在二楼。")
        for revision, status in enumerate(["draft", "rejected", "published"], entry["revision"]):
            domain.call("PATCH", f"entries/{entry['id']}", {"revision": revision, "status": status})

    with ThreadPoolExecutor(12) as pool:
        for doing in [pool.submit(act, n) for n in range(12) for act in (ask, upload, review)]:
            doing.result()
    assert len(domain.listed("documents")) == 13
    assert "locked" not in small.log.read_text()


def test_an_upload_outlives_an_emptied_folder_queue(small):
    domain, queue = small.admin.new_domain(), small.installation.data / "broker"
    with frozen(small):
        job = domain.upload("借阅.md", LENDING_RULES)
        assert [path.unlink() for path in queue.glob("*.msg")]
    domain.finish(job)


def test_an_upload_outlives_redis_being_down_or_emptied(large, redis):
    domain = large.admin.new_domain()
    with stopped(redis):
        first = domain.upload("借阅.md", LENDING_RULES)
        assert domain.ask(LOAN_QUESTION).status == 200
        assert large.admin.request("GET", "/readyz").json["queue"] == "unavailable"
    domain.finish(first)
    with frozen(large):
        eventually(lambda: not redis.client.info()["blocked_clients"])
        second = domain.upload("停车.md", PARKING_RULES)
        assert redis.client.llen(f"{large.installation.env['WENQU_PREFIX']}:default")
        redis.client.flushall()
    domain.finish(second)
    assert PARKING_ANSWER in domain.answer(PARKING_QUESTION)


def test_without_search_the_bank_answers_and_the_rest_wait(large, search):
    domain = large.admin.new_domain()
    domain.add("借阅.md", LENDING_RULES)
    with stopped(search):
        domain.publish(*CANTEEN)
        assert domain.answer(CANTEEN[0]) == CANTEEN[1]
        reply = domain.ask(LOAN_QUESTION)
        assert (reply.status, reply.json["outcome"]) == (503, "unavailable")
        assert "Search is unavailable" in reply.json["answer"]
        assert large.admin.request("GET", "/healthz").status == 200
        assert large.admin.request("GET", "/readyz").status == 503
        job = domain.upload("停车.md", PARKING_RULES)
        eventually(lambda: "Search is unavailable" in domain.job(job)["message"])
    domain.finish(job)
    assert LOAN_ANSWER in domain.answer(LOAN_QUESTION)
    assert PARKING_ANSWER in domain.answer(PARKING_QUESTION)


def test_a_deleted_index_is_filled_again_by_an_asker_or_unasked(large, search):
    domain, server = large.admin.new_domain(), search.env["ELASTICSEARCH_URL"]
    domain.add("借阅.md", LENDING_RULES)

    def holding_it():
        with open_url(f"{server}/_cat/indices?h=index") as listing:
            names = listing.read().decode().split()
        return [name for name in names if name.startswith(large.installation.env["WENQU_PREFIX"])]

    def delete_all():
        for name in holding_it():
            open_url(Request(f"{server}/{name}?ignore_unavailable=true", method="DELETE")).close()

    with frozen(large):
        delete_all()
    eventually(lambda: LOAN_ANSWER in _answer_unless_unavailable(domain))
    count = len(holding_it())
    delete_all()
    eventually(lambda: len(holding_it()) >= count)
    eventually(lambda: LOAN_ANSWER in _answer_unless_unavailable(domain))


def _answer_unless_unavailable(domain):
    reply = domain.ask(LOAN_QUESTION).json
    assert reply["outcome"] in ("answered", "unavailable")
    return reply["answer"]


def test_the_database_restarts_under_load(large, postgres):
    domain, replies, ended = large.admin.new_domain(), [], Event()
    domain.add("借阅.md", LENDING_RULES)

    def keep_asking():
        while not ended.wait(0.5):
            replies.append(domain.ask(LOAN_QUESTION))

    with ThreadPoolExecutor(3) as pool:
        job = domain.upload("长.md", rules(300))
        try:
            with midway(large, domain, job):
                askers = [pool.submit(keep_asking) for _ in range(3)]
                eventually(lambda: len(replies) > 3)
                postgres.stop()
            try:
                eventually(lambda: any("database is unavailable" in r.text for r in replies))
            finally:
                postgres.start()
            back = len(replies)
            eventually(lambda: len(replies) > back + 9)
        finally:
            ended.set()
        assert [asker.result() for asker in askers] == [None] * 3
    assert {reply.status for reply in replies} == {200, 503}
    assert all(LOAN_ANSWER in reply.text for reply in replies if reply.status == 200)
    domain.finish(job)
    assert domain.listed("documents")[-1]["passages"] == 300
    assert LOAN_ANSWER in domain.answer(LOAN_QUESTION)


def test_without_the_store_uploads_are_refused_and_those_taken_wait(large, bucket):
    domain = large.admin.new_domain()
    with frozen(large):
        job = domain.upload("借阅.md", LENDING_RULES)
        bucket.stop()
    try:
        refusal = domain.send_file("停车.md", PARKING_RULES)
        assert (refusal.status, refusal.json["code"]) == (503, "unavailable")
        eventually(lambda: "storage is unavailable" in domain.job(job)["message"])
    finally:
        bucket.start()
    domain.finish(job)
    assert len(domain.listed("jobs")) == 1
    assert not (large.installation.data / "uploads").exists()
