import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.documents.library import DomainLibrary
from tests.samples import LENDING_RULES


@pytest.fixture
def document(domain, add_document):
    return add_document(domain)


@pytest.fixture
def file():
    def make(name="借阅规则.md", content=LENDING_RULES):
        return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)

    return make


@pytest.fixture
def found(domain):
    """The text that the bot could cite for a question."""

    def search(question):
        library = DomainLibrary(domain)
        hits = library.index.search(question, 20)
        return "\n".join(s.passage.text for s in library.sources([hit.id for hit in hits]))

    return search
