"""BM25 over the terms of `wenqu.text.terms`, in Elasticsearch, which therefore needs no plug-in."""

import time
import uuid
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from elasticsearch import (
    ApiError,
    ConnectionTimeout,
    Elasticsearch,
    NotFoundError,
    TransportError,
    helpers,
)

from wenqu.search.halves import Terms
from wenqu.search.index import SearchUnavailable

READ_SECONDS, WRITE_SECONDS = 15, 120
# After a time-out nothing is asked for this long, so that not every asker waits for its end.
PAUSE_SECONDS = 10
# The server's defaults for the hits of one search and the clauses of one query.
MAX_HITS, MAX_TERMS = 10_000, 1000
MANIFEST = "manifest"

# One shard, because each shard counts how rare a term is for itself.
SETTINGS = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}
MAPPINGS = {
    "dynamic": "strict",
    "_source": {"excludes": ["terms"]},
    "properties": {
        "group": {"type": "keyword"},
        "edition": {"type": "keyword"},
        "terms": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
        "stamps": {"type": "object", "enabled": False},
    },
}


class Cluster:
    """`options` go to the official client."""

    def __init__(self, urls: Sequence[str], **options: Any) -> None:
        self._client = Elasticsearch(list(urls), **options)
        self._paused_until = 0.0

    @contextmanager
    def client(self, seconds: float = READ_SECONDS) -> Iterator[Elasticsearch]:
        if time.monotonic() < self._paused_until:
            raise SearchUnavailable("Elasticsearch did not answer a moment ago")
        try:
            yield self._client.options(request_timeout=seconds)
        except helpers.BulkIndexError as error:
            raise SearchUnavailable(f"Elasticsearch: {error} {error.errors[0]}") from error
        except (ApiError, TransportError) as error:
            if isinstance(error, ConnectionTimeout):
                self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise SearchUnavailable(f"Elasticsearch: {error}") from error

    def names(self, prefix: str) -> set[str]:
        """Of the stores that begin with it."""
        with self.client() as client:
            return {
                index.partition(".")[0] for index in client.indices.get_alias(index=f"{prefix}*")
            }


class ElasticTerms:
    """`name` is an alias. The stamps are a document of the index, and so are lost with it.

    Every write requires the alias: otherwise one to a deleted index would make another, with
    guessed mappings.
    """

    def __init__(self, cluster: Cluster, name: str) -> None:
        self._cluster = cluster
        self._name = name
        self._read: tuple[object, dict[int, str]] = None, {}

    def stamps(self) -> Mapping[int, str]:
        """They are fetched again only when their document has changed."""
        with self._cluster.client() as client, suppress(NotFoundError):
            read = self._read
            if read[0] != _edition(client.get(index=self._name, id=MANIFEST, source=False)):
                found = client.get(index=self._name, id=MANIFEST)
                stamps = {int(group): stamp for group, stamp in found["_source"]["stamps"].items()}
                read = self._read = _edition(found), stamps
            return read[1]
        return {}

    def write(self, groups: Mapping[int, Sequence[Terms]], stamps: Mapping[int, str]) -> None:
        with self._cluster.client(WRITE_SECONDS) as client:
            if groups:
                self._replace(client, groups)
            elif not client.indices.exists_alias(name=self._name):
                self._create(client)
                # It may have been deleted since its stamps were read.
                stamps = dict.fromkeys(stamps, "")
            manifest = {"stamps": {str(group): stamp for group, stamp in stamps.items()}}
            client.index(index=self._name, id=MANIFEST, document=manifest, require_alias=True)

    def search(
        self, terms: Sequence[str], limit: int, groups: Collection[int] | None
    ) -> dict[int, float]:
        query = {
            "must": {"match": {"terms": " ".join(terms[:MAX_TERMS])}},
            "filter": [] if groups is None else [{"terms": {"group": list(groups)}}],
        }
        with self._cluster.client() as client:
            # A rebuild may delete the index that the alias led to a moment ago.
            found = client.options(retry_on_status=(404, 429, 502, 503, 504)).search(
                index=self._name,
                query={"bool": query},
                size=min(limit, MAX_HITS),
                source=False,
                track_total_hits=False,
                allow_partial_search_results=False,
            )
        return {int(hit["_id"].partition(":")[2]): hit["_score"] for hit in found["hits"]["hits"]}

    @contextmanager
    def anew(self) -> Iterator["ElasticTerms"]:
        fresh = ElasticTerms(self._cluster, f"{self._name}.next")
        self._delete(but_for_current=True)
        with self._cluster.client(WRITE_SECONDS) as client:
            index = fresh._create(client)
        yield fresh
        with self._cluster.client(WRITE_SECONDS) as client:
            actions = [
                {"remove": {"index": index, "alias": fresh._name}},
                {"add": {"index": index, "alias": self._name}},
                *(
                    {"remove_index": {"index": old}}
                    for old in self._indexes(client)
                    if old != index
                ),
            ]
            client.indices.update_aliases(actions=actions)

    def drop(self) -> None:
        self._delete()

    def _create(self, client: Elasticsearch) -> str:
        index = f"{self._name.partition('.')[0]}.{uuid.uuid4().hex[:12]}"
        aliases: dict[str, Any] = {self._name: {}}
        client.indices.create(index=index, settings=SETTINGS, mappings=MAPPINGS, aliases=aliases)
        return index

    def _replace(self, client: Elasticsearch, groups: Mapping[int, Sequence[Terms]]) -> None:
        """The new items go in before the old ones go, so a search never finds neither."""
        edition = uuid.uuid4().hex
        documents = (
            {
                "_id": f"{group}:{id_}",
                "_source": {"group": group, "edition": edition, "terms": terms},
            }
            for group, items in groups.items()
            for id_, terms in items
        )
        # The server answers 200 even if it refuses items; the helper raises for any of them.
        helpers.bulk(client, documents, index=self._name, require_alias=True, max_retries=3)
        # Deleting by query sees only what has been refreshed.
        client.indices.refresh(index=self._name)
        former = {
            "filter": {"terms": {"group": list(groups)}},
            "must_not": {"term": {"edition": edition}},
        }
        result = client.delete_by_query(index=self._name, query={"bool": former}, refresh=True)
        if result["failures"] or result["timed_out"]:
            raise SearchUnavailable(f"Elasticsearch did not delete all: {result['failures'][:1]}")

    def _indexes(self, client: Elasticsearch) -> dict[str, Collection[str]]:
        """With their aliases. An interrupted rebuild leaves one beside the current."""
        found = client.indices.get_alias(index=f"{self._name}.*")
        return {index: about["aliases"] for index, about in found.items()}

    def _delete(self, but_for_current: bool = False) -> None:
        with self._cluster.client(WRITE_SECONDS) as client:
            # By name, since Elasticsearch refuses to delete by a wildcard or an alias.
            for index, aliases in self._indexes(client).items():
                if not (but_for_current and self._name in aliases):
                    client.indices.delete(index=index, ignore_unavailable=True)


def _edition(document: Any) -> object:
    return document["_index"], document["_primary_term"], document["_seq_no"]
