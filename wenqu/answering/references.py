"""Following 按表5.1.1采用 and 依照第十条 to where the answer lies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from wenqu.answering.catalogue import titled
from wenqu.answering.library import Document, Library, Source
from wenqu.answering.reply import Citation, Part, Reply
from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.parsing.references import Reference, references
from wenqu.search.index import Hit
from wenqu.text.normalise import fold
from wenqu.text.overlap import grams
from wenqu.text.phrases import scaled

# How many of the best hits have their references followed, and how many rows of a table are read.
FOLLOWED_HITS = 3
ROWS = 3
# The longest clause or table that is quoted whole, in characters.
LONGEST_QUOTED = 240

# Each of a passage's references, with the passages that it points to.
Targets = Callable[[Source], list[tuple[Reference, list[Source]]]]


def targets_in(library: Library, pack: Pack) -> Targets:
    """For one question, whose search and answer then share their look-ups."""
    return cache(lambda source: list(_targets(source, library, pack)))


def document_meant(reference: Reference, source: Source, library: Library) -> Document | None:
    """A title may be cited without the name of the country or place that begins it."""
    if not reference.title:
        return source.document
    named = titled(reference.title, library.documents)
    in_force = {document for document in named if not document.superseded} or set(named)
    exact = {document for document in in_force if document.title == reference.title} or in_force
    return exact.pop() if len(exact) == 1 else None


def with_referred(
    found: Sequence[tuple[Hit, Source]], question: str, targets: Targets, pack: Pack
) -> list[tuple[Hit, Source]]:
    """After each of the best hits, the table rows that it points to, as good as itself.

    A table's rows often lack the words that its clause has, and so search misses them.
    """
    result: dict[int, tuple[Hit, Source]] = {}
    own = {source.id: hit for hit, source in found}
    for place, (hit, source) in enumerate(found):
        result.setdefault(source.id, (hit, source))
        if place < FOLLOWED_HITS:
            rows = [s for _, each in targets(source) for s in each if s.passage.is_row]
            for row in _nearest(rows, question, source, pack)[:ROWS]:
                result.setdefault(row.id, (own.get(row.id, replace(hit, id=row.id)), row))
    return list(result.values())


def followed(reply: Reply, question: str, targets: Targets, pack: Pack) -> Reply:
    """An answer that only points elsewhere goes on to quote, and cite, what it points to."""
    first = (
        reply.citations[0] if reply.answered and not reply.polarity and reply.citations else None
    )
    if not isinstance(first, Citation) or not first.highlight:
        return reply
    (start, end), text = first.highlight, first.source.passage.text
    pause = conventions(pack.language).pause
    for reference, sources in targets(first.source)[:10]:
        left, right = reference.span
        is_inside = left < end and right > start
        between = text[min(end, right) : max(start, left)]
        is_beside = not (pause.search(between) or "\n" in between or _has_value(text[start:end]))
        # A clause that is named beside an answer is mostly its ground, not its substance.
        points = is_inside or (is_beside and reference.kind == "table")
        if points and (quoted := _quotable(sources, question, first, pack)):
            parts = [p for s in quoted for p in (Part("\n", "vocabulary"), _quotation(s))]
            cited = (first, *map(Citation, quoted), *reply.citations[1:])
            return replace(reply, parts=(*reply.parts, *parts), citations=cited)
    return reply


def _has_value(short_answer: str) -> bool:
    return any(map(str.isnumeric, short_answer))


def _quotation(source: Source) -> Part:
    return Part(source.passage.text, "passage")


def _targets(
    source: Source, library: Library, pack: Pack
) -> Iterator[tuple[Reference, list[Source]]]:
    for reference in references(source.passage, conventions(pack.language)):
        if reference.kind != "figure" and (document := document_meant(reference, source, library)):
            found = library.labelled(document, reference.label)
            # A standard's commentary uses the same numbers again.
            yield reference, [s for s in found if s.passage.heading == found[0].passage.heading]


def _quotable(sources: list[Source], question: str, pointer: Citation, pack: Pack) -> list[Source]:
    """All of it if it is short; or else the one row that the question names."""
    longest = scaled(LONGEST_QUOTED, pack)
    if sum(len(source.passage.text) for source in sources) <= longest:
        return sources
    rows = _nearest([s for s in sources if s.passage.is_row], question, pointer.source, pack)
    fits = [_fit(row, question, pointer.source, pack) for row in rows[:2]]
    is_clear = bool(rows) and (len(rows) == 1 or fits[0] > fits[1])
    return rows[:1] if is_clear and len(rows[0].passage.text) <= longest else []


def _nearest(rows: list[Source], question: str, pointer: Source, pack: Pack) -> list[Source]:
    """Those that the question names at all, best first."""
    fits = [(_fit(row, question, pointer, pack), row) for row in rows]
    return [row for fit, row in sorted(fits, key=lambda pair: -pair[0]) if fit]


def _fit(row: Source, question: str, pointer: Source, pack: Pack) -> int:
    """How much of the question is in the row, beyond what led to its table."""
    texts = question, pointer.passage.text, row.passage.text
    asked, before, own = (set(grams(fold(text, pack), pack)) for text in texts)
    return len((asked - before) & own)
