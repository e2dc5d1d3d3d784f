"""Puts a corpus into a domain and its index, as ingestion would leave them but encoding nothing."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from django.db import connection, transaction
from tqdm import tqdm

from apps.documents.indexing import _wanted, sync_index
from apps.documents.library import index_of
from apps.documents.models import Document, Passage, Version
from apps.domains.models import Domain
from benchmarks.scale.corpus import PACK, Text, terms_of
from wenqu.parsing.conventions import conventions
from wenqu.parsing.references import anchor
from wenqu.search.encoder import Encoder
from wenqu.search.hybrid import TERMS_FORMAT
from wenqu.search.index import Item
from wenqu.search.vectors import digest, encode_items

DOCUMENTS_A_WRITE = 150
INSERT = f"""
INSERT INTO {Passage._meta.db_table} (
    version_id, position, text, heading, clause, is_row, anchor,
    notes, is_ocr, formulas, figures, is_disabled
) VALUES (%s, %s, %s, %s, %s, %s, %s, '', false, '[]', '[]', false)
"""


def fill(domain: Domain, texts: Iterator[Text]) -> dict[str, np.ndarray]:
    """Goes on where it was stopped. Gives each passage's id, group and vector."""
    index: Any = index_of(domain)
    held = dict(index._terms.stamps())
    index._terms.write({}, held)
    ids, groups, vectors = [], [], []
    remaining = iter(tqdm(texts, "Filling", unit=" documents", mininterval=10))
    while batch := list(islice(remaining, DOCUMENTS_A_WRITE)):
        with transaction.atomic():
            stored = {_stored(domain, text): text for text in batch}
        stamps, encoded, terms = _wanted(domain), index._vectors.stamps(), {}
        for group, text in stored.items():
            items = _items(group, text)
            if encoded.get(group) != stamps[group]:
                index._vectors.write(group, stamps[group], _rows(items, text))
            if held.get(group) != TERMS_FORMAT + stamps[group]:
                held[group] = TERMS_FORMAT + stamps[group]
                terms[group] = [(item.id, terms_of(item.text)) for item in items]
            ids += [item.id for item in items]
            groups += [group] * len(items)
            vectors.append(text.vectors)
        index._terms.write(terms, held)
    sync_index(domain)
    return {"ids": np.array(ids), "groups": np.array(groups), "vectors": np.concatenate(vectors)}


def _stored(domain: Domain, text: Text) -> int:
    document, is_new = Document.objects.get_or_create(domain=domain, name=text.name)
    if not is_new:
        return document.versions.get().pk
    about: Mapping[str, Any] = {"name": text.name, "title": text.title, "sha256": uuid.uuid4().hex}
    version = Version.objects.create(
        domain=domain, document=document, is_current=True, size=0, **about
    )
    rules = conventions(domain.language)
    rows = [
        (version.pk, position, p.text, p.heading, p.clause, p.is_row, anchor(p, rules))
        for position, p in enumerate(text.passages, 1)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(INSERT, rows)
    return version.pk


def _items(version: int, text: Text) -> list[Item]:
    ids = Passage.objects.filter(version=version).order_by("position").values_list("pk", flat=True)
    return [Item(*pair) for pair in zip(ids, text.in_context(), strict=True)]


def _rows(items: Sequence[Item], text: Text) -> np.ndarray:
    known = {digest(item.in_context): row for item, row in zip(items, text.vectors, strict=True)}
    return encode_items(items, Encoder(PACK), known, None)
