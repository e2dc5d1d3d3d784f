"""BM25 over the terms of `wenqu.text.terms`, in tantivy."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur, Query

from wenqu.packs import Pack
from wenqu.search.index import Item
from wenqu.text.terms import terms

WRITER_BYTES = 32_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", fast=True)
    builder.add_integer_field("group", indexed=True)
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    return builder.build()


SCHEMA = _schema()


class TermIndex:
    def __init__(self, folder: Path, pack: Pack) -> None:
        self._folder = folder
        self._pack = pack

    def replace(self, groups: Mapping[int, Sequence[Item]]) -> None:
        writer = self._index().writer(WRITER_BYTES, num_threads=1)
        for group, items in groups.items():
            writer.delete_documents_by_query(Query.term_query(SCHEMA, "group", group))
            for item in items:
                writer.add_document(
                    tantivy.Document(id=item.id, group=group, terms=self._terms(item))
                )
        writer.commit()
        writer.wait_merging_threads()

    def open(self) -> tantivy.Searcher:
        """A view that later writes don't change."""
        return self._index().searcher()

    def search(
        self, searcher: tantivy.Searcher, text: str, limit: int, groups: Collection[int] | None
    ) -> dict[int, float]:
        """Each hit's score as a share of the best."""
        wanted = dict.fromkeys(terms(text, self._pack))
        query = Query.boolean_query(
            [(Occur.Should, Query.term_query(SCHEMA, "terms", term, "freq")) for term in wanted]
        )
        if groups is not None:
            within = Query.const_score_query(Query.term_set_query(SCHEMA, "group", list(groups)), 0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, within)])
        hits = searcher.search(query, limit, count=False).hits
        ids = cast(list[int], searcher.fast_field_values("id", [address for _, address in hits]))
        return {id_: score / hits[0][0] for id_, (score, _) in zip(ids, hits, strict=True)}

    def _terms(self, item: Item) -> str:
        own = terms(item.in_context, self._pack)
        # Questions add the words that the text lacks, and don't inflate those that it has.
        added = set(terms("\n".join(item.questions), self._pack)).difference(own)
        return " ".join([*own, *sorted(added)])

    def _index(self) -> tantivy.Index:
        self._folder.mkdir(parents=True, exist_ok=True)
        index = tantivy.Index(SCHEMA, str(self._folder))
        index.config_reader("manual")
        return index
