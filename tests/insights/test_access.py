"""Every page of the app, as those who must be kept out."""

from django.urls import reverse

from apps.insights.urls import pages
from tests.responses import is_refused

FOR_ASKERS = {"conversation-new", "conversation-erase"}
NO_EXCHANGE = "00000000-0000-0000-0000-000000000000"


def urls_of(patterns, slug="library"):
    for pattern in patterns:
        pk = NO_EXCHANGE if pattern.name.startswith("exchange") else 1
        given = {"pk": pk, "suffix": "csv"}
        kwargs = {name: given[name] for name in pattern.pattern.regex.groupindex}
        if pattern.name not in FOR_ASKERS:
            yield reverse(pattern.name, kwargs=kwargs | {"slug": slug})


def test_pages_are_for_editors(domain, reader, outsider, anonymous):
    for url in urls_of(pages):
        assert is_refused("get", url, reader, outsider, anonymous), url
        assert is_refused("post", url, reader, outsider, anonymous), url
    for url in urls_of(pages, "staff"):
        assert outsider.get(url).status_code == 404, url
    for url in ("/logs/", "/logs/log.csv", "/logs/dashboard/"):
        assert is_refused("get", url, reader, anonymous), url


def test_another_domains_rows_are_not_found(editor, api, log, other_domain):
    exchange, check = log(to=other_domain), other_domain.checks.create(question="问？")
    conflict, document = other_domain.conflicts.create(), other_domain.documents.create(name="文")
    for path in (
        *(f"logs/{exchange.pk}/", f"logs/{exchange.pk}/keep/", f"checks/{check.pk}/delete/"),
        *(f"checks/conflicts/{conflict.pk}/", f"checks/dates/{document.pk}/"),
    ):
        assert editor.post(f"/d/library/{path}").status_code == 404, path
    assert api("get", f"logs/{exchange.pk}").status_code == 404
    assert api("delete", f"checks/{check.pk}").status_code == 404
    assert api("put", f"conflicts/{conflict.pk}", {"is_dismissed": True}).status_code == 404
    assert api("get", f"documents/{document.pk}/dates").status_code == 404
