import pytest


@pytest.fixture
def document(domain, add_document):
    return add_document(domain)


@pytest.fixture
def post():
    """Asks through the API."""

    def ask(client, question, slug="library", headers=None, **more):
        body = {"question": question} | more
        url = f"/api/v1/domains/{slug}/ask"
        return client.post(url, body, content_type="application/json", headers=headers)

    return ask
