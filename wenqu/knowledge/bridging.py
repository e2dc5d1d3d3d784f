"""From the asker's words to a document's. All text is folded.

Links run only from the narrower word to the wider, so none leads from a 货轮 to a 渔船.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wenqu.knowledge.facts import Fact, Knowledge, MemoryKnowledge
from wenqu.knowledge.mentions import is_mentioned, mentions, phrases
from wenqu.packs import Pack
from wenqu.text.phrases import Span

SAME, KIND = "Synonym", "IsA"
# A part is worth searching for by its whole, though what holds for the whole may not hold for it.
BRIDGING = (SAME, KIND, "MannerOf", "PartOf")
MOST_TERMS = 12


@dataclass(frozen=True)
class Link:
    """One fact, or two in a row, that start at the word at `span` of a question."""

    span: Span
    facts: tuple[Fact, ...]
    pack: Pack

    @property
    def word(self) -> str:
        return self.facts[0].start

    @property
    def term(self) -> str:
        return self.facts[-1].end

    @property
    def is_vetted(self) -> bool:
        return all(fact.origin != "conceptnet" for fact in self.facts)

    @property
    def is_own(self) -> bool:
        return self.facts[0].origin == "editor"

    @property
    def is_trusted(self) -> bool:
        """The term may take the word's place with no more ado."""
        return self.is_vetted and self.has_only(SAME)

    @property
    def keeps_rules(self) -> bool:
        """What is ruled of the term is ruled of the word."""
        return self.has_only(SAME, KIND)

    def has_only(self, *relations: str) -> bool:
        return all(fact.relation in relations for fact in self.facts)

    def leads_into(self, text: str) -> bool:
        """The text has the term, and the asker's word nowhere but inside it."""
        terms = mentions(text, self.term, self.pack)
        for start, end in reversed(terms):
            text = f"{text[:start]}\n{text[end:]}"
        return bool(terms) and not is_mentioned(text, self.word, self.pack)


def links_of(question: str, knowledge: Knowledge, pack: Pack) -> list[Link]:
    """Short links come first. Errors compound, so ConceptNet's facts are not chained."""
    places = phrases(question, pack)
    facts = [fact for fact in knowledge.about(places) if _bridges(fact, pack)]
    first = _as_written(question, [Link(places[fact.start], (fact,), pack) for fact in facts])
    spans = {link.span for link in first}
    first = [link for link in first if not any(_is_inside(link.span, span) for span in spans)]
    terms = {link.term for link in first if link.is_vetted}
    onward = MemoryKnowledge(knowledge.about(terms) if terms else ())
    longer = [
        Link(link.span, (*link.facts, fact), pack)
        for link in first
        for fact in onward.about({link.term})
        if _bridges(fact, pack)
    ]
    links: dict[tuple[Span, str], Link] = {}
    for link in first + [link for link in longer if link.is_vetted]:
        if not is_mentioned(question, link.term, pack):
            links.setdefault((link.span, link.term), link)
    return list(links.values())


def worth_following(links: Iterable[Link], texts: Sequence[str]) -> list[Link]:
    """`texts` are what search found unaided, and show which words the documents use."""
    everything = "\n".join(texts)
    return [
        link
        for link in links
        if link.is_own
        or (link.is_vetted and is_mentioned(everything, link.term, link.pack))
        or link.leads_into(everything)
    ]


def widened(question: str, links: Iterable[Link]) -> str:
    terms = dict.fromkeys(link.term for link in sorted(links, key=lambda link: not link.is_own))
    return " ".join([question, *list(terms)[:MOST_TERMS]])


def reworded(question: str, links: Iterable[Link]) -> str:
    """Each word gives way to the term of its first link."""
    chosen: list[Link] = []
    for link in links:
        if all(link.span[1] <= c.span[0] or c.span[1] <= link.span[0] for c in chosen):
            chosen.append(link)
    for link in sorted(chosen, key=lambda link: link.span, reverse=True):
        question = question[: link.span[0]] + link.term + question[link.span[1] :]
    return question


def _as_written(question: str, links: Sequence[Link]) -> list[Link]:
    """A word with facts of its own is not taken for a form of another, as building for build."""
    exact = [link for link in links if question[slice(*link.span)] == link.word]
    spans = {link.span for link in exact if link.is_vetted}
    return [link for link in links if link in exact or link.span not in spans]


def _bridges(fact: Fact, pack: Pack) -> bool:
    shortest = pack.rules("knowledge")["bridging"]["shortest_unvetted"]
    is_vague = fact.origin == "conceptnet" and min(len(fact.start), len(fact.end)) < shortest
    return fact.relation in BRIDGING and not is_vague


def _is_inside(one: Span, other: Span) -> bool:
    return one != other and other[0] <= one[0] and one[1] <= other[1]
