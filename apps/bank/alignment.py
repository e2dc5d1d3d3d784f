"""Which passage of a new text stands for an old one, and what became of the evidence in it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from apps.documents.models import Passage
from wenqu.packs import Pack
from wenqu.text.sentences import sentence_spans

# Texts that share fewer of their character pairs than this are not versions of each other.
RELATED = 0.35
# Every item of a list depends on its lead-in, and a list is wrong once an item is missing.
LEAD_IN = re.compile(r"[:：]\s*\n")


@dataclass(frozen=True)
class Fate:
    """What stands in the evidence's place. Nothing does if `passage` is `None`."""

    passage: Passage | None = None
    evidence: str = ""
    is_same: bool = False


class Alignment:
    """A sentence that two clauses share is looked for only in its own clause's successor."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage], pack: Pack) -> None:
        self._pack = pack
        self._twins: dict[int, Passage] = {}
        self._fresh = list(new)
        self._pair(old, lambda p: (p.heading, p.clause, _squeezed(_body(p))))
        self._pair(old, lambda p: (p.heading, _squeezed(_body(p))))
        self._pair(old, lambda p: _squeezed(_body(p)))
        self._pairs = {passage.pk: _pairs(_body(passage)) for passage in self._fresh}

    def fate(self, old: Passage, evidence: str) -> Fate:
        core = evidence if evidence in _body(old) else evidence.removeprefix(old.clause).strip()
        if twin := self._twins.get(old.pk):
            return Fate(twin, evidence if evidence in twin.text else _find(core, twin.text), True)
        successor = self._successor(old)
        # Prose is cut where it fits, so a sentence can slip into the next passage of its section.
        section = [p for p in self._fresh if not old.clause and p.heading == old.heading]
        is_list = LEAD_IN.search(old.text, 0, old.text.find(core) + len(core))
        around = self._sentences_around(core, _body(old))
        for new in [] if is_list else filter(None, [successor, *section]):
            found = _find(core, _body(new))
            if found and list(map(_squeezed, around)) == [
                _squeezed(sentence) for sentence in self._sentences_around(found, _body(new))
            ]:
                return Fate(new, found, is_same=True)
        if successor is None:
            return Fate()
        return Fate(successor, _body(successor) if is_list else self._nearest(around, successor))

    def _pair(self, old: Sequence[Passage], key: Callable[[Passage], object]) -> None:
        free = defaultdict(list)
        for passage in reversed(self._fresh):
            free[key(passage)].append(passage)
        for passage in old:
            if passage.pk not in self._twins and free[key(passage)]:
                self._twins[passage.pk] = free[key(passage)].pop()
        taken = set(self._twins.values())
        self._fresh = [passage for passage in self._fresh if passage not in taken]

    def _successor(self, old: Passage) -> Passage | None:
        own = _pairs(_body(old))
        scores = {new: _overlap(own, self._pairs[new.pk]) for new in self._fresh}
        related = [new for new, score in scores.items() if score >= RELATED]
        # Of two that are about as alike, the one that kept its place.
        return max(
            related,
            key=lambda new: (
                scores[new] + 0.1 * (new.heading == old.heading) * (new.clause == old.clause)
            ),
            default=None,
        )

    def _sentences_around(self, part: str, text: str) -> list[str]:
        at = text.find(part)
        spans = sentence_spans(text, self._pack)
        return [text[start:end] for start, end in spans if start < at + len(part) and end > at]

    def _nearest(self, sentences: Sequence[str], new: Passage) -> str:
        """The run of sentences that are most like these."""
        text = _body(new)
        spans = sentence_spans(text, self._pack)
        best = [
            max(spans, key=lambda span: _overlap(own, _pairs(text[slice(*span)])))
            for own in map(_pairs, sentences)
        ]
        return text[min(best)[0] : max(best)[1]] if best else text


def _body(passage: Passage) -> str:
    """Without its number, which changes whenever a clause is inserted above it."""
    return passage.text.removeprefix(passage.clause).strip() or passage.text


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _find(part: str, text: str) -> str:
    """`part` as `text` spaces it, or nothing."""
    found = re.search(r"\s*".join(map(re.escape, _squeezed(part))), text)
    return found[0] if found else ""


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_squeezed(text)))


def _overlap(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)
