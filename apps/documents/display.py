"""Passages as people see them: formulas set, references linked and the answer marked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join

from apps.documents.library import DomainLibrary
from apps.documents.mathml import mathml
from apps.documents.models import Passage
from apps.domains.models import Domain
from wenqu.answering.library import Source, Span
from wenqu.answering.references import document_meant
from wenqu.parsing import passage as parsed
from wenqu.parsing.conventions import conventions
from wenqu.parsing.formulas import Formulas
from wenqu.parsing.references import references

# In a tab of its own, so that neither a conversation nor a place in a document is lost.
LINK = '<a href="{}" target="_blank">{}</a>'

_Links = Mapping[Span, str]


@dataclass(frozen=True)
class Shown:
    source: Source
    text: str
    notes: str


def shown(domain: Domain, sources: Sequence[Source], highlight: Span | None = None) -> list[Shown]:
    notes = [replace(s, passage=replace(s.passage, text=s.passage.notes)) for s in sources]
    links = _links(domain, [*sources, *notes])
    return [
        Shown(source, _html(source.passage, own, highlight), _html(note.passage, noted, None))
        for source, note, own, noted in zip(
            sources, notes, links, links[len(sources) :], strict=False
        )
    ]


def _links(domain: Domain, sources: Sequence[Source]) -> list[_Links]:
    """For each source. A mention of something that the domain lacks stays plain text."""
    rules, library = conventions(domain.language), DomainLibrary(domain)
    wanted = [
        {
            found.span: (document.id, found.label)
            for found in references(source.passage, rules)
            if (document := document_meant(found, source, library))
        }
        for source in sources
    ]
    first = _first_passages(domain, {key for each in wanted for key in each.values()})
    return [
        {
            span: reverse("passage", args=[domain.slug, first[key]])
            for span, key in each.items()
            if key in first
        }
        for each in wanted
    ]


def _first_passages(domain: Domain, keys: set[tuple[int, str]]) -> dict[tuple[int, str], int]:
    if not keys:
        return {}
    versions, labels = map(set, zip(*keys, strict=True))
    rows = Passage.objects.citable(domain).filter(version__in=versions).labelled(labels).reverse()
    return {
        (version, label): pk
        for pk, version, clause, anchor, is_row in rows.values_list(
            "pk", "version", "clause", "anchor", "is_row"
        )
        for label in (anchor, "" if is_row else clause)
    }


def _html(passage: parsed.Passage, links: _Links, highlight: Span | None) -> str:
    """A formula or a link is marked whole, or not at all."""
    text, (low, high) = passage.text, highlight or (0, 0)
    whole = dict(_wholes(passage, links))
    cuts = {edge for edge in (low, high) if not any(a < edge < b for a, b in whole)}
    edges = sorted({0, len(text), *cuts, *(edge for span in whole for edge in span)})
    parts = [
        (whole.get((a, b)) or escape(text[a:b]), a < high and b > low) for a, b in pairwise(edges)
    ]
    marked = (format_html("<mark>{}</mark>", part) if is_in else part for part, is_in in parts)
    return format_html_join("", "{}", ((part,) for part in marked))


def _wholes(passage: parsed.Passage, links: _Links) -> Iterator[tuple[Span, str]]:
    for (start, end), address in links.items():
        yield (start, end), format_html(LINK, address, passage.text[start:end])
    for start, formula in Formulas(passage.formulas).places(passage.text):
        end = start + len(formula.text)
        if not any(a < end and b > start for a, b in links) and (markup := mathml(formula.latex)):
            yield (start, end), markup
