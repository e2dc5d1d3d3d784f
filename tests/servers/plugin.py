"""Loaded for every test, so that a run that is given Elasticsearch leaves nothing on it."""

import pytest
from django.conf import settings


@pytest.fixture(autouse=True)
def _own_search_indexes():
    yield
    if settings.ELASTICSEARCH_URLS:
        from apps.search.indexes import cluster
        from wenqu.search.elastic import ElasticTerms

        # An `installation`'s prefix begins with the run's.
        for name in cluster().names(settings.SERVER_PREFIX):
            ElasticTerms(cluster(), name).drop()
