import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from apps.domains.models import DomainQuerySet
from apps.jobs import hosts
from qgsite.monitoring.logs import Formatter
from tests.samples import LOAN_QUESTION
from wenqu.search.index import SearchUnavailable

ASK = "/api/v1/domains/library/ask"


@pytest.fixture
def scrape(anonymous, settings):
    settings.METRICS_TOKEN = "a token"

    def value(name, **labels):
        text = anonymous.get("/metrics", headers={"Authorization": "Bearer a token"}).text
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    return value


def test_readiness_names_the_part_that_fails_but_not_why(anonymous, settings, tmp_path):
    assert set(anonymous.get("/readyz").json().values()) == {"ok"}
    settings.MEDIA_ROOT = tmp_path / "not mounted" / "uploads"
    response = anonymous.get("/readyz")
    assert (response.status_code, response.json()["files"]) == (503, "unavailable")
    assert "mounted" not in response.text
    assert anonymous.get("/healthz").status_code == anonymous.get("/livez").status_code == 200


def test_metrics_need_the_token(anonymous, editor, settings):
    assert anonymous.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "a token"
    assert editor.get("/metrics").status_code == 401
    assert anonymous.get("/metrics", headers={"Authorization": "Bearer 错"}).status_code == 401


def test_metrics_count_requests_questions_jobs_and_hosts(domain, anonymous, scrape):
    def counts():
        return scrape("wenqu_questions_total"), scrape("wenqu_requests_total", method="POST")

    questions, requests = counts()
    anonymous.post(ASK, {"question": LOAN_QUESTION}, "application/json")
    assert counts() == (questions + 1, requests + 1)
    domain.jobs.create(kind="ingest")
    hosts.announce(["gpu"])
    assert scrape("wenqu_jobs", kind="ingest", state="queued") == 1
    assert (scrape("wenqu_hosts", role="gpu"), scrape("wenqu_hosts", role="default")) == (1, 0)
    assert scrape("wenqu_up") == 5


def test_a_request_is_logged_as_json_without_what_was_typed(domain, anonymous, caplog):
    caplog.set_level(logging.INFO, "qgsite")
    caplog.handler.setFormatter(Formatter())
    response = anonymous.get("/d/library/?q=secret", headers={"X-Request-ID": "from-the-proxy"})
    [line] = map(json.loads, caplog.text.splitlines())
    assert (line["view"], line["status"], line["level"]) == ("chat", 200, "INFO")
    assert line["request_id"] == response["X-Request-ID"] == "from-the-proxy"
    assert "secret" not in caplog.text


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (SearchUnavailable("a private detail"), 503, "Search is unavailable"),
        (OSError(28, "a private detail"), 503, "disk is full"),
        (ValueError("a private detail"), 500, "Something went wrong"),
    ],
)
def test_a_page_tells_an_outage_from_a_fault(domain, anonymous, monkeypatch, error, status, words):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(DomainQuerySet, "visible_to", fail)
    anonymous.raise_request_exception = False
    response = anonymous.get("/")
    assert (response.status_code, words in response.text) == (status, True)
    assert "a private detail" not in response.text
