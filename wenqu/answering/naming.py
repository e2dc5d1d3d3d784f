"""Which documents a question names, by number, by title or by a short form of the title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from wenqu.answering.catalogue import catalogued, filed
from wenqu.answering.library import Document, Span
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.overlap import grams
from wenqu.text.phrases import gap
from wenqu.text.terms import segment_spans, stem, stems, stop_words

SHORTEST_TITLE = 3


@dataclass(frozen=True)
class Mention:
    """With no `documents`, it names one that the library lacks. Unless `sure`, it may be chance."""

    span: Span
    documents: frozenset[int]
    sure: bool


def mentions(folded: str, documents: Sequence[Document], pack: Pack) -> list[Mention]:
    by_title = _by_words if gap(pack) else _by_characters
    found = [*_by_number(folded, documents, pack), *by_title(folded, documents, pack)]
    for quoted in re.finditer(pack.rules("answering")["naming"]["quoted"], folded):
        start, end = quoted.span(1)
        inside = [m for m in found if start <= m.span[0] < end]
        if not inside:
            holders = (id_ for id_, t in _spoken_titles(documents, pack).items() if quoted[1] in t)
            found.append(Mention((start, end), frozenset(holders), True))
    return found


def _by_number(folded: str, documents: Sequence[Document], pack: Pack) -> Iterator[Mention]:
    pattern = pack.rules("answering")["naming"]["code"]
    for code in re.finditer(pattern, folded):
        digits = code[1] or code[2]
        number = re.compile(rf"(?<![\d-]){digits}(?!\d)")
        holders = frozenset(i for i, t in _labels(documents) if digits in t and number.search(t))
        if holders or code[1]:
            yield Mention(code.span(), holders, True)


@catalogued
def _labels(documents: Sequence[Document]) -> list[tuple[int, str]]:
    return [(document.id, f"{document.title} {document.name}") for document in documents]


def _by_words(folded: str, documents: Sequence[Document], pack: Pack) -> Iterator[Mention]:
    """A title is often a topic too, as "refund policy" is, so only a cue makes it sure."""
    rules = pack.rules("answering")["naming"]
    said: dict[Span, set[int]] = defaultdict(set)
    whole: dict[Span, set[int]] = defaultdict(set)
    cut = [(a, b, stem(folded[a:b], pack)) for a, b in segment_spans(folded, pack)]
    telling = {word for a, b, word in cut if folded[a:b] not in stop_words(pack)}
    under = _by_stem(documents, pack)
    shared = Counter(document for word in telling for document in under.get(word, ()))
    for document in (document for document, count in shared.items() if count > 1):
        own = _title_stems(document.title, pack)
        for span, found in _runs_of(_title_stems(document.title, pack, True), folded, cut, pack):
            is_whole = bool(own) and own <= found
            has_kind = re.search(rules["ending"], folded[slice(*span)])
            if len(found) > 1 and (has_kind or is_whole):
                said[span].add(document.id)
                whole[span] |= {document.id} if is_whole else set()
    for (start, end), ids in said.items():
        if not any(a <= start and end <= b and b - a > end - start for a, b in said):
            cued = re.search(rules["according_to"], folded[:start])
            sure = bool(cued or re.match(rules["looked_in"], folded[end:]))
            yield Mention((start, end), frozenset(whole[start, end] or ids), sure)


@catalogued
def _by_stem(documents: Sequence[Document], pack: Pack) -> dict[str, list[Document]]:
    return filed(documents, lambda document: _title_stems(document.title, pack, True))


def _runs_of(
    title: frozenset[str], folded: str, cut: Sequence[tuple[int, int, str]], pack: Pack
) -> Iterator[tuple[Span, set[str]]]:
    """Each stretch of the question that has no words but the title's, with its telling ones."""
    spoken = [(a, b, word) for a, b, word in cut if word.strip(" -()&,")]
    for is_in_title, run in groupby(spoken, lambda each: each[2] in title):
        telling = [each for each in run if folded[each[0] : each[1]] not in stop_words(pack)]
        if is_in_title and telling:
            yield (telling[0][0], telling[-1][1]), {word for _, _, word in telling}


@lru_cache(maxsize=10_000)
def _title_stems(title: str, pack: Pack, every: bool = False) -> frozenset[str]:
    """Those that people say, or `every` one."""
    if every:
        return frozenset(stems(fold(title, pack), pack))
    return frozenset(grams(_spoken_title(title, pack), pack))


def _by_characters(folded: str, documents: Sequence[Document], pack: Pack) -> Iterator[Mention]:
    rules = pack.rules("answering")["naming"]
    taken = len(folded)
    for ending in reversed(list(re.finditer(rules["ending"], folded))):
        if (end := ending.end()) > taken:
            continue
        titles = _ending_in(documents, ending[0], pack)
        # A name has at least these two characters of its title before its ending.
        first, second = tuple(folded[: ending.start()].rjust(2, "\0")[-2:])
        alike = {i: title for i, title in titles.items() if first in title and second in title}
        lengths = {id_: _said(folded[:end], title, ending[0]) for id_, title in alike.items()}
        if not (longest := max(lengths.values(), default=0)):
            continue
        taken = end - longest
        best = {id_ for id_, length in lengths.items() if length == longest}
        whole = {id_ for id_ in best if titles[id_] == folded[taken:end]}
        cued = re.search(rules["according_to"], folded[:taken])
        sure = bool(whole or cued or re.match(rules["looked_in"], folded[end:]))
        yield Mention((taken, end), frozenset(whole or best), sure)


@catalogued
def _ending_in(documents: Sequence[Document], ending: str, pack: Pack) -> dict[int, str]:
    pattern, titles = pack.rules("answering")["naming"]["ending"], _spoken_titles(documents, pack)
    return {
        id_: title
        for id_, title in titles.items()
        if title.endswith(ending) and ending in re.findall(pattern, title)[-1:]
    }


def _said(before: str, title: str, ending: str) -> int:
    """How many of the last characters of `before` spell the title with parts left out."""
    rest, start = iter(reversed(title)), len(before)
    while start and before[start - 1] in rest:
        start -= 1
    # A first character that does not begin a pair of the title matched by chance.
    pairs = set(pairwise(title))
    while start < len(before) - 1 and (before[start], before[start + 1]) not in pairs:
        start += 1
    length = len(before) - start
    return length if length >= max(SHORTEST_TITLE, len(ending) + 2) else 0


@catalogued
def _spoken_titles(documents: Sequence[Document], pack: Pack) -> dict[int, str]:
    return {document.id: _spoken_title(document.title, pack) for document in documents}


@lru_cache(maxsize=10_000)
def _spoken_title(title: str, pack: Pack) -> str:
    return re.sub(pack.rules("answering")["naming"]["unsaid"], "", fold(title, pack))
