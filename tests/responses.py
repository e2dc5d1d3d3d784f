"""What tests of many views check in the same way."""

import re

from django.urls import reverse

HTMX = {"HX-Request": "true"}


def asks_to_sign_in(response):
    return response.status_code == 302 and response.url.startswith(reverse("login"))


def is_refused(method, url, *clients, data=None):
    """Those signed in are forbidden, and the others are asked to sign in."""
    responses = [(client, getattr(client, method)(url, data)) for client in clients]
    return all(
        response.status_code == 403 if hasattr(client, "user") else asks_to_sign_in(response)
        for client, response in responses
    )


def without_tokens(response):
    return re.sub(r"\b[A-Za-z0-9]{64}\b", "", response.text)


def secret_in(response):
    """The key or the link that a page shows once."""
    return re.search(r'id="secret">([^<]+)', response.text)[1]
