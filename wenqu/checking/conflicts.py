"""Passages and entries that give different values for the same thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wenqu.answering.library import Entry, Library, Source
from wenqu.answering.reply import Citation
from wenqu.answering.scope import home_of, scope_of
from wenqu.checking.statements import Statement, placed, statements_of
from wenqu.checking.values import Value, differing, values_in
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import Span, holds
from wenqu.text.places import places_in, province_of

FEWEST_WORDS = 2
# The share of the longer subject's words that the shorter must have.
SHARED = 0.7
# A statement is compared with at most this many that have its rarest word.
RIVALS = 2000
# How sure the reader must be of the documents' answer before it is held against an entry.
SURE = 0.6


@dataclass(frozen=True)
class Claim:
    holder: Source | Entry
    # Where its text has the values that the other side lacks.
    marks: tuple[Span, ...]


Conflict = tuple[Claim, Claim]


def conflicts_among(holders: Iterable[Source | Entry], pack: Pack) -> Iterator[Conflict]:
    """By their words: one's subject is all within the other's, and their values differ."""
    stated = [s for holder in holders for s in statements_of(holder, pack)]
    stated = [statement for statement in stated if len(statement.subject) >= FEWEST_WORDS]
    pairs = list(_same_subjects(stated, pack))
    # A document that agrees in one place is about another case in the place where it differs.
    agreed = {
        (one, _owner(stated[other]))
        for a, b in pairs
        if set(stated[a].values) == set(stated[b].values)
        for one, other in ((a, b), (b, a))
        if _owner(stated[a]) != _owner(stated[b])
    }
    for a, b in pairs:
        one, other = stated[a], stated[b]
        own, theirs = differing(list(one.values), list(other.values))
        if own and (a, _owner(other)) not in agreed and (b, _owner(one)) not in agreed:
            yield _claim(one.holder, own), _claim(other.holder, theirs)


def is_worth_asking(entry: Entry, pack: Pack) -> bool:
    """It has a value that it does not take from its own evidence."""
    evidence = fold(entry.source.passage.text, pack) if entry.source else ""
    return bool(set(values_in(fold(entry.answer, pack), pack)) - set(values_in(evidence, pack)))


def conflict_with_documents(entry: Entry, library: Library, pack: Pack) -> Conflict | None:
    """By meaning: the documents are asked the entry's question, and give another value."""
    from wenqu.answering.from_documents import answer_from_documents

    scope = scope_of(entry.question, library.documents, pack)
    reply = answer_from_documents(entry.question, scope, library, pack, least=SURE)
    cited = reply.citations[0] if reply.answered else None
    if not isinstance(cited, Citation) or not cited.highlight or cited.source.document.superseded:
        return None
    text, (start, end) = cited.source.passage.text, cited.highlight
    whole = _values(text, pack)
    pointed = [value for value in whole if value.span[0] < end and value.span[1] > start]
    own, theirs = differing(_values(entry.answer, pack), pointed)
    return (_claim(entry, own), _claim(cited.source, theirs)) if own else None


def _values(text: str, pack: Pack) -> list[Value]:
    return list(placed(values_in(fold(text, pack), pack), text, 0, pack))


def _claim(holder: Source | Entry, values: Sequence[Value]) -> Claim:
    return Claim(holder, tuple(value.span for value in values))


def _same_subjects(stated: Sequence[Statement], pack: Pack) -> Iterator[tuple[int, int]]:
    having: dict[tuple[str, frozenset[object]], list[int]] = defaultdict(list)
    for number, statement in enumerate(stated):
        for word in statement.subject:
            having[word, statement.qualifiers].append(number)
    seen = set()
    for number, one in enumerate(stated):
        rivals = min((having[word, one.qualifiers] for word in sorted(one.subject)), key=len)
        for rival in rivals[:RIVALS]:
            pair = min(number, rival), max(number, rival)
            if _is_within(one, stated[rival], pack) and pair not in seen:
                seen.add(pair)
                if _both_apply(one, stated[rival], pack):
                    yield pair


def _is_within(one: Statement, other: Statement, pack: Pack) -> bool:
    return (
        len(one.subject) >= SHARED * len(other.subject)
        and one.holder is not other.holder
        and all(holds(other.about, word, pack) for word in one.subject)
    )


def _both_apply(one: Statement, other: Statement, pack: Pack) -> bool:
    """A minimum is no rival of a maximum, nor one province's rule of another's."""
    if one.limits and other.limits and not one.limits & other.limits:
        return False
    a, b = one.holder, other.holder
    if isinstance(a, Source) and isinstance(b, Source) and a.document == b.document:
        # Within a document, a word or a heading more is what tells two cases apart.
        same_place = a.passage.heading == b.passage.heading and not a.passage.is_row
        return same_place and one.subject == other.subject
    here, there = _home(a, pack), _home(b, pack)
    nested = here == province_of(there, pack) or there == province_of(here, pack)
    return not here or not there or here == there or nested


def _home(holder: Source | Entry, pack: Pack) -> str:
    if isinstance(holder, Source):
        return home_of(holder.document, pack)
    named = min(places_in(fold(holder.question, pack), pack), default="")
    return named or (home_of(holder.source.document, pack) if holder.source else "")


def _owner(statement: Statement) -> tuple[bool, int]:
    holder = statement.holder
    return (True, holder.document.id) if isinstance(holder, Source) else (False, holder.id)
