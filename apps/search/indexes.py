"""Opening an index where the settings keep it.

Its name is its domain's id, and for any but the passages' a hyphen and a word: `7`, `7-bank`.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import connection

from wenqu.packs import Pack
from wenqu.search.index import Index

if TYPE_CHECKING:
    from wenqu.search.elastic import Cluster


def open_index(name: str, language: str, needs_terms: bool = True) -> Index:
    """Without `needs_terms` it works by meaning alone while Elasticsearch is down."""
    folder = settings.INDEX_DIR / name
    if settings.ELASTICSEARCH_URLS:
        return _on_servers(folder, f"{settings.SERVER_PREFIX}-{name}", language, needs_terms)
    from wenqu.search import local

    return local.open_index(folder, language)


def stored_names() -> set[str]:
    """Of the indexes of which either half exists."""
    names = {path.name for path in settings.INDEX_DIR.glob("*/")}
    if settings.ELASTICSEARCH_URLS:
        prefix = f"{settings.SERVER_PREFIX}-"
        names |= {name.removeprefix(prefix) for name in cluster().names(prefix)}
    if uses_pgvector():
        from apps.search import pg_vectors

        names |= pg_vectors.stored_names()
    return names


def uses_pgvector() -> bool:
    return bool(settings.ELASTICSEARCH_URLS) and connection.vendor == "postgresql"


@cache
def cluster() -> "Cluster":
    from wenqu.search.elastic import Cluster

    return Cluster(settings.ELASTICSEARCH_URLS, **settings.ELASTICSEARCH_OPTIONS)


@cache
def _on_servers(folder: Path, alias: str, language: str, needs_terms: bool) -> Index:
    from apps.search.pg_vectors import PostgresVectors
    from wenqu.search.elastic import ElasticTerms
    from wenqu.search.encoder import Encoder
    from wenqu.search.folder_vectors import FolderVectors
    from wenqu.search.hybrid import HybridIndex

    pack = Pack(language)
    encoder = Encoder(pack).version
    vectors = (
        PostgresVectors(folder.name, encoder) if uses_pgvector() else FolderVectors(folder, encoder)
    )
    return HybridIndex(ElasticTerms(cluster(), alias), vectors, pack, needs_terms)
