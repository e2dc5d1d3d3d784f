"""Which documents a question names, by number, by title or by a short form of the title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from wenqu.answering.library import Document, Span
from wenqu.packs import Pack
from wenqu.text.normalise import fold

SHORTEST_TITLE = 3


@dataclass(frozen=True)
class Mention:
    """With no `documents`, it names one that the library lacks. Unless `sure`, it may be chance."""

    span: Span
    documents: frozenset[int]
    sure: bool


def mentions(folded: str, documents: Sequence[Document], pack: Pack) -> list[Mention]:
    found = [*_by_number(folded, documents, pack), *_by_title(folded, documents, pack)]
    for quoted in re.finditer(pack.rules("answering")["naming"]["quoted"], folded):
        start, end = quoted.span(1)
        inside = [m for m in found if start <= m.span[0] < end]
        if not inside:
            holders = (d.id for d in documents if quoted[1] in _spoken_title(d.title, pack))
            found.append(Mention((start, end), frozenset(holders), True))
    return found


def _by_number(folded: str, documents: Sequence[Document], pack: Pack) -> Iterator[Mention]:
    pattern = pack.rules("answering")["naming"]["code"]
    for code in re.finditer(pattern, folded):
        number = re.compile(rf"(?<![\d-]){code[1] or code[2]}(?!\d)")
        holders = frozenset(d.id for d in documents if number.search(f"{d.title} {d.name}"))
        if holders or code[1]:
            yield Mention(code.span(), holders, True)


def _by_title(folded: str, documents: Sequence[Document], pack: Pack) -> Iterator[Mention]:
    rules = pack.rules("answering")["naming"]
    titles = {document.id: _spoken_title(document.title, pack) for document in documents}
    taken = len(folded)
    for ending in reversed(list(re.finditer(rules["ending"], folded))):
        if (end := ending.end()) > taken:
            continue
        alike = {
            i: t for i, t in titles.items() if ending[0] in re.findall(rules["ending"], t)[-1:]
        }
        lengths = {id_: _said(folded[:end], title, ending[0]) for id_, title in alike.items()}
        if not (longest := max(lengths.values(), default=0)):
            continue
        taken = end - longest
        best = {id_ for id_, length in lengths.items() if length == longest}
        whole = {id_ for id_ in best if titles[id_] == folded[taken:end]}
        cued = re.search(rules["according_to"], folded[:taken])
        sure = bool(whole or cued or re.match(rules["looked_in"], folded[end:]))
        yield Mention((taken, end), frozenset(whole or best), sure)


def _said(before: str, title: str, ending: str) -> int:
    """How many of the last characters of `before` spell the title with parts left out."""
    if not title.endswith(ending):
        return 0
    rest, start = iter(reversed(title)), len(before)
    while start and before[start - 1] in rest:
        start -= 1
    # A first character that does not begin a pair of the title matched by chance.
    pairs = set(pairwise(title))
    while start < len(before) - 1 and (before[start], before[start + 1]) not in pairs:
        start += 1
    length = len(before) - start
    return length if length >= max(SHORTEST_TITLE, len(ending) + 2) else 0


@lru_cache(maxsize=10_000)
def _spoken_title(title: str, pack: Pack) -> str:
    return re.sub(pack.rules("answering")["naming"]["unsaid"], "", fold(title, pack))
