"""From items to the rows that a store of vectors keeps."""

import hashlib
from collections.abc import Sequence

import numpy as np

from wenqu.search.encoder import Encoder
from wenqu.search.index import Item, Progress

BATCH = 32


def encode_items(
    items: Sequence[Item], encoder: Encoder, known: dict[int, np.ndarray], progress: Progress | None
) -> np.ndarray:
    """An item has a row for its text and one for each of its questions, side by side.

    Only texts whose digests are not `known` are encoded.
    """
    rows = [(item.id, text) for item in items for text in (item.in_context, *item.questions)]
    missing = list(dict.fromkeys(text for _, text in rows if digest(text) not in known))
    # Texts of like length, longest first, so that the cores finish each batch together.
    missing.sort(key=len, reverse=True)
    for done in range(0, len(missing), BATCH):
        batch = missing[done : done + BATCH]
        known.update(zip(map(digest, batch), encoder.encode_all(batch), strict=True))
        if progress:
            progress(done + len(batch), len(missing))
    size = len(next(iter(known.values()), ()))
    layout = [("id", np.int64), ("digest", np.int64), ("vector", np.float16, (size,))]
    return np.array([(id_, digest(text), known[digest(text)]) for id_, text in rows], layout)


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
