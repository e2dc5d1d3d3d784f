import statistics
from collections import Counter
from datetime import timedelta

from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from apps.insights.actions import count
from apps.insights.charts import Chart, Series
from apps.insights.latency import bucket_of, percentile
from apps.jobs.models import Job
from apps.riddles.models import Player, Riddle, Round


def test_the_figures_are_those_of_the_period(domain, api, editor, log, private_domain):
    for name in ("借阅规则.md", "停车.md"):
        domain.documents.create(name=name)
    log(rating="up"), log("借期多久", days_ago=2, rating="up"), log(days_ago=2, rating="down")
    log("火星多大？", outcome="declined", milliseconds=5000)
    log("你好", outcome="smalltalk"), log(days_ago=40, cites="停车.md"), log(to=private_domain)
    board = api("get", "dashboard").json()
    total = board["total"]
    assert (total["asked"], total["answer_rate"], total["satisfaction"]) == (4, 0.75, 2 / 3)
    assert (round(total["median"], -2), round(total["p95"], -3)) == (300, 5000)
    assert [day["asked"] for day in board["series"][-4:]] == [0, 2, 0, 2]
    assert [row["count"] for row in board["questions"]] == [3, 1]
    assert board["unanswered"] == [{"text": "火星多大？", "count": 1}]
    assert board["most_cited"] == [{"text": "借阅规则.md", "count": 3}]
    assert board["never_cited"] == ["停车.md"]
    year = editor.get("/logs/dashboard/", {"since": timezone.localdate() - timedelta(364)})
    assert sum(week.asked for week in year.context["board"].series) == 6
    assert "Questions a week" in year.text


def test_an_empty_dashboard_and_a_bad_period(editor, api):
    assert "None in this period" in editor.get("/d/library/logs/dashboard/").text
    assert "two years" in editor.get("/d/library/logs/dashboard/?since=2001-01-01").text
    assert api("get", "dashboard", {"since": "2998-01-01"}).status_code == 400


def test_a_busy_day_is_left_to_the_worker(domain, api, log, monkeypatch):
    from worker.chores import count_and_expire_logs

    monkeypatch.setattr(count, "PAGE_ROWS", count.DAY_ROWS + 1)
    log(days_ago=2), log(days_ago=2)
    assert not api("get", "dashboard").json()["is_whole"]
    count_and_expire_logs()
    board = api("get", "dashboard").json()
    assert (board["is_whole"], board["total"]["asked"]) == (True, 2)


def test_a_day_is_counted_again_when_told_of_a_late_thumb(domain, api, log):
    exchange = log(days_ago=3)
    assert api("get", "dashboard").json()["total"]["rated"] == 0
    domain.exchanges.update(rating="up")
    count.count_again(domain, [exchange.created_at])
    assert api("get", "dashboard").json()["total"]["rated"] == 1


def test_jobs_and_riddles(domain, api, private_domain):
    for state in ("failed", "done", "queued"):
        domain.jobs.create(kind="ingest", state=state)
    private_domain.jobs.create(kind="ingest", state="failed")
    played = Round.objects.create(player=Player.objects.create(), domain=domain)
    riddle = Riddle.objects.create(text="谜", answer="底")
    for number, is_right in enumerate([True, False, None]):
        played.turns.create(number=number, riddle=riddle, is_right=is_right)
    board = api("get", "dashboard").json()
    assert board["jobs"] == {"queued": 1, "running": 0, "done": 1, "failed": 1, "is_stalled": False}
    assert board["riddles"] == {"players": 1, "rounds": 1, "finished": 0, "guesses": 2, "solved": 1}
    earlier = timezone.now() - timedelta(hours=1)
    Job.objects.update(created_at=earlier, touched_at=earlier)
    assert api("get", "dashboard").json()["jobs"]["is_stalled"]


@given(st.lists(st.integers(1, 100_000), min_size=1))
def test_a_histogram_gives_the_median_closely(times):
    true = statistics.median_low(times)
    assert abs(percentile(Counter(map(bucket_of, times)), 0.5) - true) <= 0.025 * true + 0.5


def test_bars_stack_and_lines_break_at_gaps():
    series = [Series("a", [1, None, 2, 4], ""), Series("b", [1, 0, 0, 0], "")]
    bars = Chart("", "wxyz", series, str, as_bars=True)
    assert (bars.ceiling, bars.paths[1][1]) == (4, "M3.50 75.00v-25.00H21.50V75.00z")
    assert Chart("", "wxyz", series, str).paths[0][1] == "M12.50 75.00M62.50 50.00L87.50 0.00"
