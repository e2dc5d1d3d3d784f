"""Every address that names a domain is tried, so a new page cannot be forgotten."""

import re
import uuid

import pytest
from django.urls import URLResolver, get_resolver

from tests.responses import HTMX, without_tokens

VALUES = {"int": "1", "uuid": str(uuid.UUID(int=1))}


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        elif "slug>" in route:
            yield route


def address(route, slug):
    named = re.sub(r"<(\w+:)?slug>", slug, route)
    return re.sub(r"<(\w+)[^>]*>", lambda found: VALUES.get(found[1], "csv"), named)


def seen(client, method, route, slug):
    response = client.generic(method, address(route, slug), "{}", "application/json")
    body = without_tokens(response).replace(slug, "")
    return response.status_code, sorted(response.headers), body


@pytest.mark.parametrize("who", ["outsider", "anonymous"])
@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "DELETE", "OPTIONS"])
def test_a_members_only_domain_looks_like_a_missing_one(request, private_domain, who, method):
    client = request.getfixturevalue(who)
    every = list(routes(get_resolver().url_patterns))
    assert len(every) > 15
    for route in every:
        hidden = seen(client, method, route, "staff")
        assert hidden == seen(client, method, route, "nobody"), route
        assert "handbook" not in hidden[2], route


def test_a_reader_reads_but_shared_caches_do_not(reader):
    response = reader.get("/d/staff/")
    assert "Staff handbook" in response.text
    assert "private" in response["Cache-Control"]


def test_an_expired_session_sends_the_whole_page_to_sign_in(domain, anonymous):
    headers = HTMX | {"HX-Current-URL": "/d/library/documents/"}
    response = anonymous.get("/d/library/jobs/", headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=/d/library/documents/"
