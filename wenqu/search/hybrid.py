"""An index of two halves, terms and vectors, wherever each is kept.

Each half records what it holds. So a half that is lost, or restored from an older copy, is seen to
be behind, and is filled again without the other.
"""

import logging
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from wenqu.packs import Pack
from wenqu.search.encoder import Encoder
from wenqu.search.halves import Terms, TermStore, VectorStore
from wenqu.search.index import Hit, Item, Load, Progress, SearchUnavailable, Wanted
from wenqu.search.vectors import encode_items
from wenqu.text.terms import terms

logger = logging.getLogger(__name__)

# Raise it when texts are cut into other terms: they are then indexed again.
TERMS_FORMAT = "1 "
# Whatever a pack's weight, since answering compares differences of scores with fixed gaps.
BEST_SCORE = 4.0
# How many hits each half of the search hands to the ranking.
POOL = 100
# The terms of small groups are written together, up to about this many items.
WRITE_ITEMS = 2000


class HybridIndex:
    """Without `needs_terms` it works by meaning alone while the terms are unavailable."""

    def __init__(
        self, terms: TermStore, vectors: VectorStore, pack: Pack, needs_terms: bool = True
    ) -> None:
        self._terms = terms
        self._vectors = vectors
        self._pack = pack
        self._encoder = Encoder(pack)
        self._needs_terms = needs_terms
        self._stamps: tuple[object, object, Mapping[int, str]] = None, None, {}

    def stamps(self) -> Mapping[int, str]:
        encoded = self._vectors.stamps()
        with self._using_terms():
            termed, last = self._terms.stamps(), self._stamps
            if last[0] is not encoded or last[1] is not termed:
                last = self._stamps = encoded, termed, _reached(encoded, termed)
            return last[2]
        return encoded

    def sync(
        self,
        wanted: Wanted,
        load: Load,
        progress: Progress | None = None,
        patience: float | None = None,
        like: Mapping[int, int] | None = None,
    ) -> None:
        load = load if patience is None else _until(time.monotonic() + patience, load)
        with self._turn(patience):
            stamps = wanted()
            with self._using_terms():
                _announce(self._terms, stamps)
            self._sync_vectors(stamps, load, progress, like or {})
            with self._using_terms():
                self._sync_terms(self._terms, stamps, load)
        if patience is None:
            self._vectors.tune()

    def rebuild(self, wanted: Wanted, load: Load, progress: Progress | None = None) -> None:
        with self._turn(), self._terms.anew() as fresh:
            stamps = wanted()
            self._sync_vectors(stamps, load, progress, {}, anew=True)
            self._sync_terms(fresh, stamps, load)
            self._vectors.forget_other_encoders()
        self._vectors.tune()

    def drop(self) -> None:
        with self._turn():
            self._terms.drop()
            self._vectors.drop()

    def search(self, query: str, limit: int, groups: Collection[int] | None = None) -> list[Hit]:
        if not (held := self._vectors.stamps()):
            return []
        if groups is not None and frozenset(groups).issuperset(held):
            # Both halves are quicker with no filter than with one that lets everything through.
            groups = None
        count, scores = max(POOL, limit), {}
        with self._using_terms():
            scores = self._terms.search(
                list(dict.fromkeys(terms(query, self._pack))), count, groups
            )
        best = max(scores.values(), default=1.0)
        words = {id_: score / best for id_, score in scores.items()}
        meaning = self._vectors.nearest(self._encoder.encode(query), count, groups, words)
        weight = self._pack.rules("answering")["search"]["meaning_weight"]
        scale, hits = BEST_SCORE / (1 + weight), []
        for id_, cosine in meaning.items():
            share = words.get(id_, 0.0)
            hits.append(Hit(id_, scale * (share + weight * cosine), share, cosine))
        return sorted(hits, key=lambda hit: (-hit.score, hit.id))[:limit]

    def _sync_vectors(
        self,
        stamps: Mapping[int, str],
        load: Load,
        progress: Progress | None,
        like: Mapping[int, int],
        anew: bool = False,
    ) -> None:
        held = self._vectors.stamps()
        if gone := held.keys() - stamps.keys():
            self._vectors.remove(gone)
            held = self._vectors.stamps()
        for group, stamp in stamps.items():
            if anew or held.get(group) != stamp:
                source = group if group in held else like.get(group, group)
                known = self._vectors.known(source) if source in held and not anew else {}
                rows = encode_items(load(group), self._encoder, known, progress)
                self._vectors.write(group, stamp, rows)

    def _sync_terms(self, store: TermStore, stamps: Mapping[int, str], load: Load) -> None:
        held = dict(store.stamps())
        wanted = {group: TERMS_FORMAT + stamp for group, stamp in stamps.items()}
        if gone := held.keys() - wanted.keys():
            held = {group: held[group] for group in held.keys() - gone}
            store.write(dict.fromkeys(gone, ()), held)
        stale = [group for group, stamp in wanted.items() if held.get(group) != stamp]
        for batch in self._batches(stale, load):
            held |= {group: wanted[group] for group in batch}
            store.write(batch, held)

    def _batches(self, groups: Sequence[int], load: Load) -> Iterator[dict[int, list[Terms]]]:
        batch, size = {}, 0
        for group in groups:
            batch[group] = [(item.id, self._terms_of(item)) for item in load(group)]
            size += len(batch[group])
            if size >= WRITE_ITEMS or group == groups[-1]:
                yield batch
                batch, size = {}, 0

    def _terms_of(self, item: Item) -> str:
        own = terms(item.in_context, self._pack)
        # Questions add the words that the text lacks, and don't inflate those that it has.
        added = set(terms("\n".join(item.questions), self._pack)).difference(own)
        return " ".join([*own, *sorted(added)])

    @contextmanager
    def _turn(self, patience: float | None = None) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                stack.enter_context(self._vectors.lock(patience))
            except TimeoutError as error:
                raise SearchUnavailable("Another process is filling the index") from error
            yield

    @contextmanager
    def _using_terms(self) -> Iterator[None]:
        try:
            yield
        except SearchUnavailable as error:
            if self._needs_terms:
                raise
            logger.info("Going on without terms: %s", error)


def _reached(encoded: Mapping[int, str], termed: Mapping[int, str]) -> dict[int, str]:
    """Terms are written last, so theirs is the stamp that both halves have reached."""
    return {
        group: stamp.removeprefix(TERMS_FORMAT)
        for group, stamp in termed.items()
        if group in encoded and stamp.startswith(TERMS_FORMAT)
    }


def _announce(store: TermStore, stamps: Mapping[int, str]) -> None:
    """Names new groups before they are written, so that half of one can be found and removed."""
    held = store.stamps()
    if new := stamps.keys() - held.keys():
        store.write({}, {**held, **dict.fromkeys(new, "")})


def _until(deadline: float, load: Load) -> Load:
    def hurried(group: int) -> Sequence[Item]:
        if time.monotonic() > deadline:
            raise SearchUnavailable("The index is still being filled")
        return load(group)

    return hurried
