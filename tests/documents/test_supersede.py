import pytest

from apps.documents.library import DomainLibrary
from tests.responses import is_refused
from tests.samples import PARKING_RULES


@pytest.fixture
def successor(domain, add_document):
    return add_document(domain, "新规则.md", PARKING_RULES)


def supersede(client, document, by):
    url = f"{document.get_absolute_url()}supersede/"
    return client.post(url, {"successor": by.pk if by else ""}, follow=True)


def superseded(domain):
    return [document.name for document in DomainLibrary(domain).documents if document.superseded]


def test_marking_and_unmarking(domain, document, successor, editor):
    assert "no longer in force" in supersede(editor, document, successor).text
    assert superseded(domain) == [document.name]
    supersede(editor, document, None)
    assert superseded(domain) == []


def test_a_circle_is_refused(domain, document, successor, editor):
    supersede(editor, document, successor)
    assert "does not itself supersede" in supersede(editor, successor, document).text
    assert superseded(domain) == [document.name]


def test_the_successor_is_of_the_same_domain(domain, document, other_domain, add_document, editor):
    assert supersede(editor, document, add_document(other_domain)).status_code == 404
    assert superseded(domain) == []


def test_others_cannot(domain, document, successor, reader, outsider, anonymous):
    url, form = f"{document.get_absolute_url()}supersede/", {"successor": successor.pk}
    assert is_refused("post", url, reader, outsider, anonymous, data=form)
    assert superseded(domain) == []
