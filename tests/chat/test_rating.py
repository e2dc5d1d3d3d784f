import pytest

from apps.chat.models import Exchange
from tests.responses import HTMX
from tests.samples import LOAN_QUESTION


@pytest.fixture
def url(domain, anonymous):
    anonymous.post("/d/library/", {"question": LOAN_QUESTION})
    return f"/d/library/exchanges/{Exchange.objects.get().pk}/rating/"


def test_the_asker_rates_and_may_think_again(url, anonymous):
    for rating in ("up", "down"):
        assert "Thank you" in anonymous.post(url, {"rating": rating}, headers=HTMX).text
        assert Exchange.objects.get().rating == rating


def test_without_scripts_it_returns_to_the_chat(url, anonymous):
    assert anonymous.post(url, {"rating": "up"}).url == "/d/library/"


def test_nobody_else_can(url, editor, outsider, client):
    for other in (editor, outsider, client):
        assert other.post(url, {"rating": "down"}).status_code == 404
    assert Exchange.objects.get().rating == ""


def test_an_unknown_rating(url, anonymous):
    assert anonymous.post(url, {"rating": "sideways"}).status_code == 400


def test_through_the_api(domain, anonymous, post):
    reply = post(anonymous, LOAN_QUESTION).json()

    def put(conversation):
        url = f"/api/v1/domains/library/exchanges/{reply['exchange']}/rating"
        body = {"conversation": conversation, "rating": "down"}
        return anonymous.put(url, body, content_type="application/json").status_code

    assert put("another conversation") == 404
    assert put(reply["conversation"]) == 204
    assert Exchange.objects.get().rating == "down"
