"""Questions that name a clause by its number."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, islice, permutations, takewhile

from wenqu.answering.catalogue import by_id
from wenqu.answering.library import Document, Library, Source, Span
from wenqu.answering.naming import mentions
from wenqu.answering.reply import Citation, Outcome, Part, Reply
from wenqu.answering.scope import Scope
from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.text.normalise import fold, to_digits, to_numeral
from wenqu.text.overlap import units
from wenqu.text.phrases import gap

CHOICES = 8
# The most numbered parts of a section that are looked up, at each depth.
MOST_PARTS = 40

LookUp = Callable[[str], Sequence[Source]]


@dataclass(frozen=True)
class NamedClause:
    """`bare` means that the question asks nothing but what the clause says."""

    label: str
    sources: Sequence[Source]
    bare: bool

    @property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys(source.document for source in self.sources))


@dataclass(frozen=True)
class _Named:
    """The ways in which a document may print it, and those to try if none does."""

    span: Span
    labels: Sequence[str]
    otherwise: Sequence[str] = ()


def named_clause(question: str, scope: Scope, library: Library, pack: Pack) -> NamedClause | None:
    folded = fold(question, pack)
    if not (named := _named(folded, pack)):
        return None

    among = scope.allowed & scope.named if scope.named else scope.allowed
    look_up = cache(partial(library.clause, among=among))

    def found(labels: Sequence[str]) -> list[Source]:
        every = _with_parts(labels, look_up, pack)
        return [s for s in every if s.document.id in among and scope.admits(s, pack)]

    clause, spans = named[0], [named[0].span]
    sources = found(clause.labels) or found(clause.otherwise)
    for inner, outer in permutations(named[:2], 2):
        if within := [s for s in found(inner.labels) if _outer_label(s, pack) in outer.labels]:
            clause, spans, sources = inner, [inner.span, outer.span], within
            break
    sources = [source for source in sources if not source.document.superseded] or sources
    sources = [source for source in sources if not is_commentary(source, pack)] or sources
    sources = [source for source in sources if not source.passage.is_row] or sources
    spans += [mention.span for mention in mentions(folded, library.documents, pack)]
    rest = _rest(folded, spans, pack)
    # Words can name a document in any order, and by its file's name, where characters cannot.
    if rest and gap(pack):
        documents = {source.document for source in sources}
        fitting = {document for document in documents if rest <= _name_words(document, pack)}
        if meant := [source for source in sources if source.document in fitting]:
            return NamedClause(clause.labels[0], meant, True)
    titles = [fold(by_id(library.documents)[id_].title, pack) for id_ in scope.named]
    is_bare = rest <= {unit for title in titles for unit in units(title, pack)}
    return NamedClause(clause.labels[0], sources, is_bare)


def _named(folded: str, pack: Pack) -> list[_Named]:
    rules, label = pack.rules("answering")["clauses"], conventions(pack.language).label
    if found := re.search(rules["numbered"], folded):
        return [_Named(found.span(), [found[1].upper()])]
    named = []
    for found in re.finditer(rules["article"], folded):
        digits = to_digits(found["number"], pack).upper()
        word = found.groupdict().get("word") or ""
        parts = {"word": word, "digits": digits, "numeral": to_numeral(digits, pack)}
        ways = ([label(f.format(**parts)) for f in rules[key]] for key in ("labels", "otherwise"))
        named.append(_Named(found.span(), *ways))
    return named


def _with_parts(labels: Sequence[str], look_up: LookUp, pack: Pack) -> list[Source]:
    """Section 4 takes in 4.1 and 4.2, and Article IV the sections that are numbered within it."""
    sources = [source for label in dict.fromkeys(labels) for source in look_up(label)]
    rules = conventions(pack.language)
    if not labels or not rules.numbered_sections:
        return sources
    number = labels[0].rpartition(" ")[2]
    is_section = rules.label(number) == labels[0]
    parts = list(_numbered_under(number, look_up))
    if not is_section:
        sections = (look_up(rules.label(str(n))) for n in range(1, MOST_PARTS))
        parts += [source for each in takewhile(bool, sections) for source in each]
        parts = [source for source in parts if _outer_label(source, pack) in labels]
    return list(dict.fromkeys([*sources, *parts]))


def _numbered_under(number: str, look_up: LookUp) -> Iterator[Source]:
    """A heading such as 4.1 may have no text of its own, only 4.1.1."""
    for place in islice(count(1), MOST_PARTS):
        label = f"{number}.{place}"
        found = [
            *look_up(label),
            *(_numbered_under(label, look_up) if label.count(".") < 2 else ()),
        ]
        if not found:
            return
        yield from found


def _outer_label(source: Source, pack: Pack) -> str:
    """That of the outermost numbered heading above it, if that is not its own."""
    rules = conventions(pack.language)
    above = (rules.article.match(heading) for heading in source.passage.heading.split(" > "))
    label = next((rules.label(found["label"]) for found in above if found), "")
    return "" if label == source.passage.clause else label


def _rest(folded: str, spans: Sequence[Span], pack: Pack) -> set[str]:
    """What the question says besides those spans and the words that ask for a clause."""
    kept = (gap(pack) if any(a <= i < b for a, b in spans) else c for i, c in enumerate(folded))
    rest = re.sub(pack.rules("answering")["clauses"]["filler"], gap(pack), "".join(kept))
    return set(units(rest, pack))


def _name_words(document: Document, pack: Pack) -> set[str]:
    name = re.sub(r"[\W_]+", " ", f"{document.title} {document.name}")
    return set(units(fold(name, pack), pack))


def is_commentary(source: Source, pack: Pack) -> bool:
    return source.passage.heading.startswith(pack.rules("structure")["commentary"])


def quote_clause(clause: NamedClause, pack: Pack) -> Reply:
    """The whole clause, or a question back if there are several of that number."""
    if len(choices := _choices(clause, pack)) > 1:
        which = pack.rules("answering")["wording"]["which_document"].format(clause=clause.label)
        return Reply(Outcome.CLARIFY, (Part(which, "vocabulary"),), suggestions=choices[:CHOICES])
    # The pieces of a long clause each repeat its lead-in.
    pieces = [source.passage.text for source in clause.sources]
    lines = [
        line
        for number, piece in enumerate(pieces)
        for place, line in enumerate(piece.split("\n"))
        if place or not any(line in earlier.split("\n") for earlier in pieces[:number])
    ]
    text = "\n".join(lines)
    citations = tuple(Citation(source) for source in clause.sources)
    return Reply(Outcome.ANSWERED, (Part(text, "passage"),), text, None, 1.0, citations)


def _choices(clause: NamedClause, pack: Pack) -> tuple[str, ...]:
    """One for each document, or for each of its articles that has a section of this number."""
    wording, choices = pack.rules("answering")["wording"], []
    for document in clause.documents:
        own = (
            s for s in clause.sources if (s.document, s.passage.clause) == (document, clause.label)
        )
        outers = list(dict.fromkeys(_outer_label(source, pack) for source in own))
        within = [wording["clause_within"].format(clause=clause.label, outer=o) for o in outers]
        names = within if len(outers) > 1 and all(outers) else [clause.label]
        choices += [
            wording["clause_question"].format(title=document.title, clause=n) for n in names
        ]
    return tuple(choices)
