"""What passages and entries state: a value, and the words that say what it is the value of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from wenqu.answering.library import Entry, Source
from wenqu.checking.values import Value, values_in, without
from wenqu.packs import Pack
from wenqu.text.normalise import fold, original_span
from wenqu.text.numbers import numbers_in
from wenqu.text.overlap import stemmed
from wenqu.text.phrases import Span
from wenqu.text.places import is_place
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import stem, stop_words, words

# How many characters of the sentences before it, or of the list after it, a statement takes in.
CONTEXT = 300


@dataclass(frozen=True)
class Statement:
    """The spans of `values` are in the holder's text. `about` is folded and stemmed."""

    holder: Source | Entry
    values: tuple[Value, ...]
    about: str
    subject: frozenset[str]
    # The numbers that are not its values, such as a grade or the height above which it applies.
    qualifiers: frozenset[object]
    limits: frozenset[str]


def text_of(holder: Source | Entry) -> str:
    return holder.answer if isinstance(holder, Entry) else holder.passage.text


def statements_of(holder: Source | Entry, pack: Pack) -> list[Statement]:
    if isinstance(holder, Source) and holder.passage.is_row:
        return list(_cells(holder, pack))
    asked = fold(holder.question, pack) if isinstance(holder, Entry) else ""
    pieces = _pieces(text_of(holder), pack)
    stated = (_statement(holder, span, f"{asked} {lead}", pack) for span, lead in pieces)
    return [statement for statement in stated if statement.values]


def placed(values: Sequence[Value], text: str, at: int, pack: Pack) -> tuple[Value, ...]:
    """From spans in `fold(text)` to spans in the text of which `text` is the part from `at`."""
    spans = (original_span(text, value.span, pack) for value in values)
    return tuple(replace(v, span=(at + a, at + b)) for v, (a, b) in zip(values, spans, strict=True))


def _pieces(text: str, pack: Pack) -> Iterator[tuple[Span, str]]:
    """Each part between semicolons, with the words around it that it depends on."""
    rules, lead_in, previous = pack.rules("checking")["conflicts"], "", ""
    for start, end in sentence_spans(text, pack):
        sentence = re.sub(rules["clause_number"], "", fold(text[start:end], pack))
        lead = f"{lead_in} {previous if re.search(rules['refers_back'], sentence) else ''}"
        items = fold(text[end : end + CONTEXT], pack) if sentence.endswith(":") else ""
        for number, part in enumerate(re.finditer("[^;；]+", text[start:end])):
            opening = sentence.partition(";")[0] if number else ""
            yield (start + part.start(), start + part.end()), f"{lead} {opening} {items}"
        lead_in = sentence if sentence.endswith(":") else lead_in
        previous = f"{lead} {sentence}"[-CONTEXT:]


def _statement(holder: Source | Entry, span: Span, lead: str, pack: Pack) -> Statement:
    rules, text = pack.rules("checking")["conflicts"], text_of(holder)[slice(*span)]
    folded = re.sub(rules["clause_number"], lambda found: " " * len(found[0]), fold(text, pack))
    every = values_in(folded, pack)
    conditions = (
        [found.span() for found in re.finditer(rules["condition"], folded)] if every else []
    )
    values = [v for v in every if not any(a <= v.span[0] < b for a, b in conditions)]
    if not values:
        return Statement(holder, (), "", frozenset(), frozenset(), frozenset())
    about = f"{without(lead, values_in(lead, pack))} {without(folded, every)}"
    qualifiers = {*(set(every) - set(values)), *numbers_in(about, pack)}
    limits = {name for name in ("lower_limit", "upper_limit") if re.search(rules[name], folded)}
    plain = re.sub(f"{rules['lower_limit']}|{rules['upper_limit']}", " ", about)
    return Statement(
        *(holder, placed(values, text, span[0], pack), stemmed(plain, pack)),
        *(_telling(plain, pack), frozenset(qualifiers), frozenset(limits)),
    )


def _cells(row: Source, pack: Pack) -> Iterator[Statement]:
    """A cell states its number of its row, which is named by the first cell and those in words."""
    marks, text = pack.rules("answering")["wording"]["row"], row.passage.text
    caption = re.sub(r"[\d.\-]+", "", text.rpartition(marks["caption"])[0])
    begins = text.rfind(marks["caption"]) + 1
    cell = f"([^{marks['cell']}]+?){marks['value']}([^{marks['cell']}]+)"
    cells = list(re.compile(cell).finditer(text, begins))
    amounts = {found: _amounts(fold(found[2], pack), pack) for found in cells[1:]}
    names = [found[2] for found in cells if not amounts.get(found)]
    for found, values in amounts.items():
        if values:
            about = fold(" ".join([caption, *names, found[1]]), pack)
            yield Statement(
                *(row, placed(values, found[2], found.start(2), pack), stemmed(about, pack)),
                *(_telling(about, pack), frozenset(numbers_in(about, pack)), frozenset()),
            )


def _amounts(cell: str, pack: Pack) -> list[Value]:
    if re.fullmatch(r"\d{1,12}(\.\d{1,6})?", cell):
        return [Value("number", float(cell), (0, len(cell)))]
    values = values_in(cell, pack)
    return values if not _telling(without(cell, values), pack) else []


def _telling(folded: str, pack: Pack) -> frozenset[str]:
    stems = frozenset(stem(word, pack) for word in words(folded, pack) if not is_place(word, pack))
    return stems - _light(pack)


@cache
def _light(pack: Pack) -> frozenset[str]:
    rules = pack.rules("checking")["conflicts"]
    light = stop_words(pack) | set(
        f"{rules['filler']} {pack.rules('matching')['light_words']}".split()
    )
    return frozenset(stem(word, pack) for word in light - set(rules["telling"].split()))
