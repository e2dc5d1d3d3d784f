"""How long a passage may be, and where it is cut."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from wenqu.parsing.blocks import Paragraph
from wenqu.parsing.conventions import Conventions

LONGEST_CLAUSE = 1200
LONGEST_LEAD_IN = 300
LONGEST_PARAGRAPH = 500
MERGED_PROSE = 300
SHORT_PARAGRAPH = 80


def clause_pieces(paragraphs: list[Paragraph], rules: Conventions) -> Iterator[Paragraph]:
    """The whole clause; or, if it is very long, runs of its items, each under the lead-in."""
    if length_of(paragraphs) <= rules.scaled(LONGEST_CLAUSE):
        yield joined(paragraphs)
        return
    first = paragraphs[0]
    is_lead_in = len(first.text) <= rules.scaled(LONGEST_LEAD_IN) and len(paragraphs) > 1
    lead_in, body = ([first], paragraphs[1:]) if is_lead_in else ([], paragraphs)
    room = rules.scaled(LONGEST_CLAUSE) - length_of(lead_in) - 1
    units = (unit for item in _items(body, rules) for unit in _fitted(item, room, rules))
    for index, run in enumerate(_runs(units, lambda run, unit: length_of([*run, unit]) <= room)):
        page = first.page if index == 0 else run[0].page
        yield replace(joined([*lead_in, *run]), page=page)


def prose_pieces(paragraphs: list[Paragraph], rules: Conventions) -> Iterator[Paragraph]:
    """A list or a question's answer stays whole as a clause does; short paragraphs are merged."""
    groups = _runs(paragraphs, partial(_completes, rules=rules))
    parts = (part for group in groups for part in _group_pieces(group, rules))
    return (joined(run) for run in _runs(parts, partial(_belongs, rules=rules)))


def _completes(group: list[Paragraph], new: Paragraph, rules: Conventions) -> bool:
    if rules.asked.match(group[0].text):
        return not rules.asked.match(new.text)
    return bool(rules.item.match(new.text) and rules.lead_in.search(group[0].text[-1:]))


def _group_pieces(group: list[Paragraph], rules: Conventions) -> Iterator[Paragraph]:
    if len(group) > 1:
        return clause_pieces(group, rules)
    return _at_sentences(group[0], rules.scaled(LONGEST_PARAGRAPH), rules)


def _belongs(run: list[Paragraph], new: Paragraph, rules: Conventions) -> bool:
    last, length = run[-1].text, length_of([*run, new]) / rules.length_scale
    if rules.asked.match(new.text):
        return False
    if rules.lead_in.search(last) or rules.question.search(last):
        return length <= LONGEST_PARAGRAPH
    # A passage is cited by one page.
    if new.page != run[0].page:
        return False
    # Numbered topics, each with paragraphs of its own.
    if rules.item_number.match(new.text) and not rules.item.match(last):
        return False
    if length_of(run) < rules.scaled(SHORT_PARAGRAPH) // 2:
        return length <= LONGEST_PARAGRAPH
    if rules.item.match(new.text):
        return length <= MERGED_PROSE
    is_short = min(length_of(run), len(new.text)) < rules.scaled(SHORT_PARAGRAPH)
    return length <= MERGED_PROSE and is_short and not rules.lead_in.search(new.text)


def _items(paragraphs: list[Paragraph], rules: Conventions) -> Iterator[list[Paragraph]]:
    """Each item with the sub-items and unnumbered paragraphs under it."""
    return _runs(
        paragraphs,
        lambda _, new: not rules.item.match(new.text) or bool(rules.subitem.match(new.text)),
    )


def _fitted(item: list[Paragraph], room: int, rules: Conventions) -> list[Paragraph]:
    if length_of(item) <= room:
        return [joined(item)]
    return [part for paragraph in item for part in _at_sentences(paragraph, room, rules)]


def _at_sentences(paragraph: Paragraph, longest: int, rules: Conventions) -> Iterator[Paragraph]:
    text, start = paragraph.text, 0
    while (left := len(text) - start) > longest:
        # Even parts, so that the last is not a scrap.
        aim = start + left // -(-left // longest)
        window = (text, start + longest // 10, start + longest)
        ends = [found.end() for found in rules.sentence_end.finditer(*window)]
        ends = ends or [found.end() for found in rules.pause.finditer(*window)]
        if rules.gap and not ends:
            ends = [found.end() for found in re.compile(rules.gap).finditer(*window)]
        end = min(ends, key=lambda end: abs(end - aim), default=aim)
        if part := text[start:end].strip():
            yield replace(paragraph, text=part)
        start = end
    if part := text[start:].strip():
        yield replace(paragraph, text=part)


def _runs(
    paragraphs: Iterable[Paragraph], belongs: Callable[[list[Paragraph], Paragraph], bool]
) -> Iterator[list[Paragraph]]:
    run: list[Paragraph] = []
    for paragraph in paragraphs:
        if run and not belongs(run, paragraph):
            yield run
            run = []
        run.append(paragraph)
    if run:
        yield run


def length_of(paragraphs: list[Paragraph]) -> int:
    return sum(len(paragraph.text) + 1 for paragraph in paragraphs) - bool(paragraphs)


def joined(paragraphs: list[Paragraph]) -> Paragraph:
    text = "\n".join(paragraph.text for paragraph in paragraphs)
    figures = (figure for paragraph in paragraphs for figure in paragraph.figures)
    return Paragraph(text, paragraphs[0].page, figures=tuple(dict.fromkeys(figures)))
