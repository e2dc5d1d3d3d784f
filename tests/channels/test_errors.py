import pytest
from django.test import Client

from apps.domains.models import DomainQuerySet


@pytest.mark.django_db
def test_a_crash_reaches_programs_in_their_error_shape(monkeypatch):
    monkeypatch.setattr(DomainQuerySet, "visible_to", lambda *_: 1 / 0)
    client = Client(raise_request_exception=False)
    api, openai, page = (client.get(path) for path in ("/api/v1/domains", "/v1/models", "/"))
    assert {response.status_code for response in (api, openai, page)} == {500}
    assert api.json()["code"] == openai.json()["error"]["code"] == "server_error"
    assert "<html" in page.text
