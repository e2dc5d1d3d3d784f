import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.bank.actions import edit
from apps.bank.actions.sort_inbox import sort_inbox
from apps.bank.inbox import open_topics, unsorted
from apps.domains.models import Domain
from apps.insights import log as searching

LOG = "/d/library/logs/"


def listed(client, url=LOG, **filters):
    return [exchange.question for exchange in client.get(url, filters).context["page"].exchanges]


def test_each_filter_narrows_the_log(editor, log):
    log("借期多久？")
    log(
        "WiFi 密码 100%？", "问前台。", 3, origin="bank", rating="down", confidence=1, channel="api"
    )
    log("火星多大？", "不知道。", 9, outcome="declined", confidence=0)
    usual, wifi, mars = listed(editor)
    day = str(timezone.localdate() - timedelta(3))
    for filters, expected in [
        ({"q": "密码 wifi"}, [wifi]),
        ({"q": "%"}, [wifi]),
        ({"answer": "前台"}, [wifi]),
        ({"outcome": "declined"}, [mars]),
        ({"source": "bank"}, [wifi]),
        ({"channel": "api"}, [wifi]),
        ({"rating": "down"}, [wifi]),
        ({"rating": "none"}, [usual, mars]),
        ({"least": 0.5, "most": 0.9}, [usual]),
        ({"most": 0}, [mars]),
        ({"since": day, "until": day}, [wifi]),
    ]:
        assert listed(editor, **filters) == expected, filters


@pytest.mark.parametrize(
    "query",
    [
        *("since=yesterday", "until=9999-12-31", "since=2024-02-02&until=2024-02-01", "q=%00"),
        *("least=nan", "before=x", f"before={'9' * 30}-{'0' * 32}", "domain=harbour"),
    ],
)
def test_a_bad_filter_is_explained(editor, api, query):
    response = editor.get(f"{LOG}?{query}")
    assert response.status_code == 400
    assert "errorlist" in response.text
    assert api("get", f"logs?{query}").json()["field"] in query


def test_paging_loses_nothing_even_within_one_instant(editor, log, private_domain, monkeypatch):
    monkeypatch.setattr("apps.insights.views.log.A_PAGE", 2)
    monkeypatch.setattr(searching, "ANSWERS_A_PAGE", 2)
    for n in range(6):
        log(f"问{n}", "是。" if n % 5 == 0 else "否。", days_ago=n)
        log(f"同{n}", "是。", to=private_domain)
    private_domain.exchanges.update(created_at=timezone.now() - timedelta(2))
    for filters, count in [({}, 12), ({"answer": "是"}, 8), ({"domain": "staff"}, 6)]:
        seen, before = [], ""
        while before is not None:
            page = editor.get("/logs/", filters | {"before": str(before)}).context["page"]
            seen, before = seen + page.exchanges, page.next
        assert len(set(seen)) == len(seen) == count
        assert seen == sorted(seen, key=lambda each: each.created_at, reverse=True)


def test_the_site_log_has_only_the_domains_that_one_edits(editor, admin, log, other_domain):
    log("自己的？"), log("别人的？", to=other_domain)
    assert listed(editor, "/logs/") == ["自己的？"]
    assert "别人的" not in editor.get("/logs/log.csv").getvalue().decode()
    assert "别人的" not in editor.get("/logs/dashboard/").text
    assert len(listed(admin, "/logs/")) == 2


def test_queries_do_not_grow_with_the_rows(editor, log):
    def queries():
        with CaptureQueriesContext(connection) as made:
            editor.get(LOG), editor.get(f"{LOG}log.csv")
        return len(made)

    log()
    few = queries()
    for _ in range(8):
        log()
    assert queries() == few


def test_queries_do_not_grow_with_the_domains(admin, log):
    def queries(*slugs):
        for slug in slugs:
            log(to=Domain.objects.create(name=slug, slug=slug), days_ago=3)
        admin.get("/logs/dashboard/")
        with CaptureQueriesContext(connection) as made:
            for address in ("", "?answer=日", "log.csv", "dashboard/"):
                admin.get(f"/logs/{address}").getvalue()
        return len(made)

    assert queries("one") == queries("two", "three")
    assert len(listed(admin, "/logs/", answer="日")) == 3


def test_an_export_follows_the_filters_and_holds_no_formula(editor, log, monkeypatch):
    log("=1+1？", rating="up"), log("别的？")
    text = editor.get(f"{LOG}log.csv", {"rating": "up"}).getvalue().decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["question"], row["cited"]) == ("'=1+1？", "借阅规则.md 第三条")
    monkeypatch.setattr(searching, "MOST_EXPORTED", 1)
    assert "Choose fewer days" in editor.get(f"{LOG}log.xlsx", follow=True).text


def test_an_exchange_says_why(editor, api, log):
    read = {"passage": 9, "document": "规则.md", "clause": "第九条", "short_answer": "<b>五元</b>"}
    candidates = [read | {"odds": -1.0, "scores": {"words": 0.77}}]
    trace = {"least": 0.6, "candidates": candidates, "steps": {"documents": 123.4}}
    log("先问的？", days_ago=1)
    declined = log(outcome="declined", confidence=0.31, trace=trace, reply={"understood": "整句"})
    page = editor.get(f"{LOG}{declined.pk}/").text
    for shown in ("31% sure, and 60%", "整句", "0.77", "27%", "123 ms", "&lt;b&gt;五元", "先问的"):
        assert shown in page
    quoted = log(trace={"wording": "quoted", "check": "number"})
    assert "changed a number" in api("get", f"logs/{quoted.pk}").json()["reasons"][-1]


def test_one_step_corrects_the_answer_and_empties_the_inbox(domain, editor, log):
    exchange = log(outcome="declined")
    log(outcome="declined")
    sort_inbox(domain)
    given = {"question": exchange.question, "answer": "二十日。", "as_check": "on"}
    editor.post(f"{LOG}{exchange.pk}/", given)
    assert domain.entries.published().get().answer == domain.checks.get().expected == "二十日。"
    assert [*open_topics(domain), *unsorted(domain)] == []


def test_a_correction_never_overwrites_an_entry_unseen(domain, editor, api, log):
    exchange = log()
    entry = edit.add(domain, edit.Change("借期多久", "十日。", [], "published"), editor.user)
    assert api("post", f"logs/{exchange.pk}/correct", {"answer": "九日。"}).status_code == 409
    url, given = f"{LOG}{exchange.pk}/", {"question": exchange.question, "answer": "二十日。"}
    refused = editor.post(url, given)
    assert "十日。”" in refused.text
    assert (domain.entries.get().answer, domain.topics.count()) == ("十日。", 0)
    editor.post(url, given | {"seen": refused.context["form"]["seen"].value()})
    assert domain.entries.get(pk=entry.pk).answer == "二十日。"
    assert "no words" in editor.post(url, given | {"question": "？？"}).text


def test_the_api_pages_through_the_log(api, editor, log, monkeypatch):
    monkeypatch.setattr("apps.insights.api.log.A_PAGE", 1)
    log("旧的？", days_ago=1), log("新的？")
    first = api("get", "logs").json()
    second = editor.get(first["next"]).json()
    assert [page["results"][0]["question"] for page in (first, second)] == ["新的？", "旧的？"]
    assert second["next"] is None
