"""Finds the names in a question."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from wenqu.graph.answering.slips import SHORTEST_MISSPELT, is_misspelt, slip_of
from wenqu.graph.answering.typed import Typed
from wenqu.graph.names import keys_near, keys_of_halves
from wenqu.graph.store import Graph, Name
from wenqu.text.phrases import Span, gap

MOST_NAMES = 600
MOST_MENTIONS = 4


@dataclass(frozen=True)
class Mention:
    """`span` is in the folded question."""

    span: Span
    names: tuple[Name, ...]
    mistyped: bool = False

    @property
    def length(self) -> int:
        return self.span[1] - self.span[0]

    def overlaps(self, other: "Mention") -> bool:
        return self.span[0] < other.span[1] and other.span[0] < self.span[1]

    def within(self, other: "Mention") -> bool:
        return other.span[0] <= self.span[0] and self.span[1] <= other.span[1]


def find_mentions(typed: Typed, graph: Graph) -> list[Mention]:
    """The longest first. 厦门 is not mentioned in 厦门大学, if the graph knows both."""
    exact = _exact(typed, graph)
    near = _misspelt(typed, graph) if gap(typed.pack) else _mistyped(typed, graph)
    slips = [m for m in near if not any(m.within(each) for each in exact)]
    kept: list[Mention] = []
    for mention in sorted(exact + slips, key=lambda m: (-m.length, m.mistyped, m.span)):
        if not any(mention.within(longer) for longer in kept):
            kept.append(mention)
    return kept[:MOST_MENTIONS]


def _exact(typed: Typed, graph: Graph) -> list[Mention]:
    places = _index((text, span) for span, text in typed.spellings())
    names = graph.names(places, MOST_NAMES)
    found = [(span, name) for name in names for span in places[name.key]]
    return _mentions([pair for pair in found if typed.stands_alone(pair[0])], typed, False)


def _mistyped(typed: Typed, graph: Graph) -> list[Mention]:
    places = _index((key, span) for span, text in typed.stretches() for key in keys_near(text))
    found = [
        (span, name)
        for name in graph.names(places, MOST_NAMES)
        if name.spelling not in typed.letters
        for place in places[name.key]
        if (span := slip_of(name.spelling, name.key, place, typed))
    ]
    return _mentions(found, typed, True)


def _misspelt(typed: Typed, graph: Graph) -> list[Mention]:
    """Where words are spaced, a name with a slip still begins and ends where words do."""
    long = [(span, text) for span, text in typed.stretches() if len(text) >= SHORTEST_MISSPELT - 1]
    places = _index((key, span) for span, text in long for key in keys_of_halves(text))
    found = [
        (span, name)
        for name in graph.names(places, MOST_NAMES)
        for span in places[name.key]
        if is_misspelt(name.spelling, span, typed)
    ]
    return _mentions(found, typed, True)


def _index(pairs: Iterable[tuple[str, Span]]) -> dict[str, list[Span]]:
    places = defaultdict(list)
    for key, span in pairs:
        places[key].append(span)
    return places


def _mentions(found: list[tuple[Span, Name]], typed: Typed, mistyped: bool) -> list[Mention]:
    by_span = defaultdict(list)
    for span, name in found:
        by_span[typed.folded_span(span)].append(name)
    return [Mention(span, tuple(names), mistyped) for span, names in by_span.items()]
