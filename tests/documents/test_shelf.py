"""The list of documents is kept between questions, so every change to it has to be seen."""

from datetime import date

from apps.documents.actions.delete import delete
from apps.documents.actions.supersede import supersede
from apps.documents.indexing import open_library
from apps.insights.models import Term
from tests.samples import PARKING_RULES
from tests.servers.visitor import rules


def listed(domain):
    return [(document.name, document.superseded) for document in open_library(domain).documents]


def test_it_is_kept_until_a_document_changes(domain, add_document):
    old = add_document(domain, "旧.md")
    assert open_library(domain).documents is open_library(domain).documents
    new = add_document(domain, "新.md", PARKING_RULES)
    assert listed(domain) == [("旧.md", False), ("新.md", False)]
    supersede(old, new)
    assert listed(domain) == [("旧.md", True), ("新.md", False)]
    Term.objects.create(document=old, last_day=date(2000, 1, 1))
    assert listed(domain) == [("新.md", False)]
    delete(new)
    assert listed(domain) == []


def test_another_domains_passages_are_never_read(domain, other_domain, add_document):
    for each in (domain, other_domain):
        add_document(each, text=rules(2))
    own, other = open_library(domain), open_library(other_domain)
    [source] = other.clause("第1条")
    assert not own.sources([source.id])
    assert not own.labelled(source.document, "第1条")
    assert not own.clause("第1条", [source.document.id])


def test_a_common_clause_is_read_from_few_documents(domain, add_document, monkeypatch):
    monkeypatch.setattr("apps.documents.library.MOST_HOLDERS", 2)
    added = [add_document(domain, f"{n}.md", rules(2, f"{n}号港务规则")) for n in range(4)]
    supersede(added[0], added[1])
    library = open_library(domain)
    assert [source.document.name for source in library.clause("第1条")] == ["1.md", "2.md"]
    last = library.documents[-1]
    assert [source.document for source in library.clause("第1条", [last.id])] == [last]
