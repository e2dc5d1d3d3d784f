import pytest
from rest_framework.throttling import AnonRateThrottle

# It is refused before any model runs, and still counts.
QUESTION = "？"


@pytest.fixture(autouse=True)
def _two_a_minute(domain, monkeypatch):
    monkeypatch.setitem(AnonRateThrottle.THROTTLE_RATES, "anon", "2/minute")


def on_page(client, **extra):
    return client.post("/d/library/", {"question": QUESTION}, **extra)


def test_the_page_and_the_api_share_one_allowance(anonymous, post):
    assert [on_page(anonymous).status_code, post(anonymous, QUESTION).status_code] == [400, 400]
    api, page = post(anonymous, QUESTION), on_page(anonymous)
    assert (api.status_code, api.json()["code"]) == (429, "throttled")
    assert "Retry-After" in api
    assert page.status_code == 429
    assert "wait a moment" in page.text
    assert anonymous.get("/d/library/").status_code == 200


def test_each_address_has_its_own(anonymous):
    assert [on_page(anonymous).status_code for _ in range(3)][-1] == 429
    assert on_page(anonymous, REMOTE_ADDR="192.0.2.1").status_code == 400


def test_a_forwarding_header_is_not_believed_without_a_proxy(anonymous):
    headers = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(3)]
    assert [on_page(anonymous, headers=header).status_code for header in headers][-1] == 429


def test_those_signed_in_have_no_limit(editor, outsider, post):
    for client in (editor, outsider):
        assert {on_page(client).status_code for _ in range(3)} == {400}
        assert {post(client, QUESTION).status_code for _ in range(3)} == {400}
