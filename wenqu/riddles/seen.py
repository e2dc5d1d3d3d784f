"""Digests of the riddles that the solver was fitted on, so that a game can leave them out."""

import hashlib
from collections.abc import Iterable
from functools import cache

from wenqu.packs import Pack
from wenqu.riddles.forms import plain

FILE = "riddle_solving_seen.bin"
SIZE = 5  # bytes: one riddle in a hundred million is taken for a seen one


def digest(riddle: str, pack: Pack) -> bytes:
    return hashlib.blake2b(plain(riddle, pack).encode(), digest_size=SIZE).digest()


@cache
def seen_digests(pack: Pack) -> frozenset[bytes]:
    data = (pack.folder / FILE).read_bytes()
    return frozenset(data[start : start + SIZE] for start in range(0, len(data), SIZE))


def record_seen(riddles: Iterable[str], pack: Pack) -> None:
    (pack.folder / FILE).write_bytes(b"".join(sorted({digest(r, pack) for r in riddles})))
