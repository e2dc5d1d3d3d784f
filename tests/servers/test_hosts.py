"""Several processes, each with a data folder of its own, as they would have on several hosts."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION
from tests.servers.programs import free_port
from tests.servers.visitor import DomainApi, Visitor, eventually

KEY = {"WENQU_SECRET_KEY": "the same long enough secret key on every host 0123456789"}


def start_together(stack, starts):
    with ThreadPoolExecutor(len(starts)) as pool:
        return list(pool.map(stack.enter_context, starts))


def test_hosts_that_start_together_share_everything(install):
    with install("postgres", "redis", "search", "bucket", **KEY) as first, ExitStack() as stack:
        second, third = first.on_another_host("second"), first.on_another_host("third")
        starts = [host.start("--only", "web") for host in (first, second)]
        one, two, _ = start_together(stack, [*starts, third.start("--only", "default")])
        domain = Visitor(one.url).become_admin(one).new_domain()
        domain.add("借阅.md", LENDING_RULES)
        elsewhere = DomainApi(Visitor(two.url, cookies=domain.visitor.cookies), domain.slug)
        assert LOAN_ANSWER in elsewhere.answer(LOAN_QUESTION)

        generation = elsewhere.generate()
        domain.finish(domain.upload("again.md", LENDING_RULES))
        assert domain.job(generation)["state"] == "queued"
        eventually(lambda: "No worker serves the gpu queue" in second.run("check").stderr)
        stack.enter_context(first.on_another_host("fourth").start("--only", "gpu"))
        assert domain.finish(generation)["result"]["drafts"]
    kept = {path.name for host in (first, second, third) for path in host.data.iterdir()}
    assert kept == {"broker", "mark"}


def test_a_worker_that_would_not_share_the_index_is_refused(run_site):
    with run_site("postgres", "redis", roles=("--only", "web")) as site:
        stranger = site.installation.on_another_host("stranger")
        for command in (["check"], ["start", "--only", "default"]):
            result = stranger.run(*command)
            assert result.returncode == 1
            for part in ("search index", "uploaded files", "secret key"):
                assert f"does not share its {part}" in result.stderr
            assert "its queue" not in result.stderr
        assert site.press_ctrl_c() == 0
        eventually(lambda: stranger.run("check").returncode == 0)


def test_two_first_starts_on_one_data_folder_make_everything_once(install):
    with install() as installation, ExitStack() as stack:
        sites = start_together(stack, [installation.start(), installation.start()])
        assert len({site.next_line().split(str(site.port))[1] for site in sites}) == 1
        domain = DomainApi(Visitor(sites[0].url), "demo-civil-engineering")
        assert domain.ask("住宅的层高宜为多少？").status == 200
        assert not [site for site in sites if "ERROR" in site.log.read_text()]
        counting = (
            "print(Document.objects.count() - Document.objects.values('name').distinct().count())"
        )
        assert installation.output("shell", "-v0", "-c", counting).strip() == "0"


def test_check_names_each_server_that_is_not_there(install):
    def nowhere(scheme):
        return f"{scheme}://wenqu:hunter2@127.0.0.1:{free_port()}"

    urls = {"DATABASE_URL": f"{nowhere('postgres')}/wenqu", "CELERY_BROKER_URL": nowhere("redis")}
    with install() as installation:
        result = installation.run("check", **urls, ELASTICSEARCH_URL=nowhere("http"))
    assert result.returncode == 1
    for setting in [*urls, "ELASTICSEARCH_URL"]:
        assert f"correct {setting}" in result.stderr
    assert "hunter2" not in result.stderr


def test_check_explains_a_missing_extension(install):
    with install("postgres", "search") as installation:
        with psycopg.connect(installation.env["DATABASE_URL"]) as connection:
            connection.execute("CREATE ROLE plain LOGIN")
        url = installation.env["DATABASE_URL"].replace("//wenqu@", "//plain@")
        assert "CREATE EXTENSION vector" in installation.run("check", DATABASE_URL=url).stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://wenqu@127.0.0.1/wenqu"),
        ("CELERY_BROKER_URL", "amqp://127.0.0.1"),
        ("ELASTICSEARCH_URL", "127.0.0.1"),
        ("WENQU_FILES", "ftp://127.0.0.1"),
        ("WENQU_PROXIES", "one"),
        ("WENQU_LOG_FORMAT", "xml"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(install, name, value):
    with install() as installation:
        result = installation.run("check", **{name: value})
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.split()[0]) == (1, name)
