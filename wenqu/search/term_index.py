"""BM25 over the terms of `wenqu.text.terms`, in tantivy."""

import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur, Query

from wenqu.search.halves import Terms
from wenqu.search.index import SearchUnavailable
from wenqu.search.manifest import Manifest

WRITER_BYTES = 32_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", fast=True)
    builder.add_integer_field("group", indexed=True)
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    return builder.build()


SCHEMA = _schema()


class FolderTerms:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._manifest = Manifest(folder, self._open)

    def stamps(self) -> Mapping[int, str]:
        return self._manifest.read()

    def write(self, groups: Mapping[int, Sequence[Terms]], stamps: Mapping[int, str]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if groups:
            self._replace(groups)
        self._manifest.write(stamps)

    def search(
        self, terms: Sequence[str], limit: int, groups: Collection[int] | None
    ) -> dict[int, float]:
        query = Query.boolean_query(
            [(Occur.Should, Query.term_query(SCHEMA, "terms", term, "freq")) for term in terms]
        )
        if groups is not None:
            within = Query.const_score_query(Query.term_set_query(SCHEMA, "group", list(groups)), 0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, within)])
        searcher = self._manifest.view()
        hits = searcher.search(query, limit, count=False).hits
        ids = cast(list[int], searcher.fast_field_values("id", [address for _, address in hits]))
        return {id_: score for id_, (score, _) in zip(ids, hits, strict=True)}

    @contextmanager
    def anew(self) -> Iterator["FolderTerms"]:
        fresh = FolderTerms(self._folder.with_suffix(".next"))
        fresh.drop()
        fresh.write({}, {})
        yield fresh
        with self._manifest.swapping():
            self.drop()
            fresh._folder.rename(self._folder)

    def drop(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _replace(self, groups: Mapping[int, Sequence[Terms]]) -> None:
        with self._index() as index:
            writer = index.writer(WRITER_BYTES, num_threads=1)
            for group, items in groups.items():
                writer.delete_documents_by_query(Query.term_query(SCHEMA, "group", group))
                for id_, terms in items:
                    writer.add_document(tantivy.Document(id=id_, group=group, terms=terms))
            writer.commit()
            writer.wait_merging_threads()

    def _open(self, stamps: Mapping[int, str]) -> tantivy.Searcher:
        with self._index() as index:
            return index.searcher()

    @contextmanager
    def _index(self) -> Iterator[tantivy.Index]:
        try:
            index = tantivy.Index(SCHEMA, str(self._folder))
            index.config_reader("manual")
            yield index
        except ValueError as error:
            # That is how tantivy reports a missing folder, a damaged file and a full disk.
            raise SearchUnavailable(f"{self._folder}: {error}") from error
