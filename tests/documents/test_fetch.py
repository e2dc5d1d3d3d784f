import pytest

from apps.documents.models import Passage
from tests.web_server import page, serving

FETCH = "/d/library/documents/fetch/"
NOTICE = "<title>泳池须知</title><p>第一条 泳池每%s闭馆。"


@pytest.fixture
def server(settings):
    settings.FETCH_ALLOW = ["127.0.0.1"]
    with serving() as started:
        started.pages["/"] = page(NOTICE % "周一")
        yield started


def test_only_its_editors_add_an_address(domain, server, outsider, anonymous):
    assert outsider.post(FETCH, {"address": server.url}).status_code == 403
    assert "/login" in anonymous.post(FETCH, {"address": server.url}).url
    assert not domain.jobs.exists()


def test_fetching_again_replaces_the_page_unless_it_fails(domain, server, editor, work):
    for response in (page(NOTICE % "周一"), page(NOTICE % "周二"), (500, {}, b"")):
        server.pages["/"] = response
        editor.post(FETCH, {"address": server.url})
        work()
    assert domain.documents.get().name == "泳池须知.html"
    assert Passage.objects.citable(domain).get().text == "第一条 泳池每周二闭馆。"
    assert "(HTTP 500)" in domain.jobs.latest("pk").message


def test_a_private_address_is_refused_unless_listed(domain, server, editor, work, settings):
    settings.FETCH_ALLOW = []
    response = editor.post("/api/v1/domains/library/documents/fetch", {"address": server.url})
    work()
    assert response.status_code == 202
    assert ("WENQU_FETCH_ALLOW" in domain.jobs.get().message, server.asked) == (True, [])


def test_what_is_no_web_address_is_refused_at_once(domain, editor):
    assert "must begin with" in editor.post(FETCH, {"address": "须知"}, follow=True).text
    assert not domain.jobs.exists()
