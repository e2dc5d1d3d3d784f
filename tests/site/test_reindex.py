"""On the local index, or on the servers that the run is given."""

import pytest
from django.core.management import call_command

from apps.documents.indexing import catch_up, open_library, rebuild_index
from apps.documents.library import index_of
from apps.domains.actions import delete_domain
from apps.search import indexes
from apps.search.upkeep import keep_indexes
from tests.samples import LENDING_RULES, LOAN_QUESTION, PARKING_RULES
from tests.servers.tiny_model import tiny_encoder
from wenqu.runtime.cache import domain_specs, prepared
from wenqu.search import local
from wenqu.search.index import SearchUnavailable


def found(domain):
    return [(hit.id, round(hit.score, 2)) for hit in index_of(domain).search(LOAN_QUESTION, 10)]


@pytest.fixture
def use_encoder(monkeypatch, tmp_path):
    """As a restart with another WENQU_ENCODER would."""
    (models := tmp_path / "models").mkdir()
    for folder in map(prepared, domain_specs("zh")):
        (models / folder.name).symlink_to(folder)

    def use(seed):
        monkeypatch.setenv("WENQU_MODELS", str(models))
        monkeypatch.setenv(
            "WENQU_ENCODER", str(tiny_encoder(tmp_path / f"{seed}", LENDING_RULES, seed))
        )
        local.open_index.cache_clear()
        indexes._on_servers.cache_clear()

    return use


def test_searches_find_the_same_at_every_step_of_a_rebuild(domain, add_document):
    add_document(domain)
    add_document(domain, "停车.md", PARKING_RULES)
    before, meanwhile = found(domain), []
    rebuild_index(domain, lambda done, total: meanwhile.append(found(domain)))
    assert len(before) == 6
    assert meanwhile == [before, before]
    assert found(domain) == before


def test_an_interrupted_rebuild_changes_nothing_and_the_next_cleans_up(domain, add_document):
    def interrupt(done, total):
        raise KeyboardInterrupt

    add_document(domain)
    before = found(domain)
    with pytest.raises(KeyboardInterrupt):
        rebuild_index(domain, interrupt)
    assert found(domain) == before
    call_command("reindex", domain.slug)
    assert found(domain) == before


def test_lost_terms_are_made_again_without_encoding(domain, add_document):
    add_document(domain)
    before, encoded = found(domain), []
    index_of(domain)._terms.drop()
    with pytest.raises(SearchUnavailable):
        found(domain)
    catch_up(domain, lambda *progress: encoded.append(progress))
    assert (found(domain), encoded) == (before, [])


def test_an_asker_does_not_wait_for_ever(domain, add_document, monkeypatch):
    add_document(domain)
    index_of(domain).drop()
    monkeypatch.setattr("apps.documents.indexing.ASKERS_PATIENCE", -0.5)
    with pytest.raises(SearchUnavailable):
        open_library(domain).index.search(LOAN_QUESTION, 1)
    keep_indexes()
    assert open_library(domain).index.search(LOAN_QUESTION, 1)


def test_another_encoder_sees_none_of_the_old_vectors(domain, add_document, use_encoder):
    add_document(domain)
    ids = {id_ for id_, _ in found(domain)}
    use_encoder(1)
    assert index_of(domain).stamps() == {}
    assert found(domain) == []
    keep_indexes()
    assert {id_ for id_, _ in found(domain)} == ids


def test_a_deleted_domains_indexes_go_and_no_others(domain, other_domain, add_document):
    for each in (domain, other_domain):
        add_document(each)
    gone, kept = str(domain.pk), str(other_domain.pk)
    delete_domain(domain)
    assert gone in indexes.stored_names()
    keep_indexes()
    assert {name.partition("-")[0] for name in indexes.stored_names()} == {kept}
