"""Each number keeps its unit and its limit: up to 30 days is not 30 days, nor up to 30 weeks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wenqu.sentences.by_words import rows
from wenqu.sentences.by_words.layout import Layout, has_verb
from wenqu.sentences.by_words.tokens import Kind, Token, Tokens

# "Not more than $5" has a limit and a sign before its number, "5 working days" two words after.
REACH = 2


@dataclass(frozen=True)
class Quantity:
    number: Token
    limits: frozenset[str]
    signs: frozenset[str]
    # The words that follow it, which may be its unit.
    words: tuple[str, ...]


def agree(c: Layout) -> bool:
    known = [*_sharing_limits(c.passage, c), *quantities(c.title, c)]
    said = list(_sharing_limits(c.said, c))
    if Counter(q.number.key for q in said) - Counter(q.number.key for q in known):
        return False
    own = [] if c.evidence.is_polar else [q for q in known if q.number in c.answer]
    return all(any(_same(q, other, known, c) for other in known) for q in said) and all(
        any(_same(q, other, known, c) for q in said) for other in own
    )


def quantities(tokens: Tokens, c: Layout) -> Iterator[Quantity]:
    for place, token in enumerate(tokens):
        if token.kind is Kind.NUMBER:
            before, after = tokens[max(0, place - REACH) : place], tokens[place + 1 :]
            signs = {t.key for t in (*before[-1:], *after[:1]) if t.key in c.rules["signs"]}
            before = before[-1 - any(t.key in signs for t in before[-1:]) :][:1]
            after = [t for t in after[: 2 * REACH] if t.key not in ("-", *signs)]
            count = next((n for n, t in enumerate(after) if t.kind is not Kind.WORD), len(after))
            trailing = [t for t in after[count : count + 1] if t.key in c.rules["trailing_limits"]]
            limits = {t.key for t in before if t.key not in c.rules["trailing_limits"]}
            limits &= c.rules["force"][Kind.LIMIT].keys()
            yield Quantity(
                token,
                frozenset(limits | {t.key for t in trailing}),
                frozenset(signs),
                tuple(t.key for t in after[: min(count, REACH)]),
            )


def _sharing_limits(tokens: Tokens, c: Layout) -> Iterator[Quantity]:
    """In "up to eight hens or four rabbits", the four is a limit too."""
    last = None
    for own in quantities(tokens, c):
        between = [t for t in tokens if last and last.number.start < t.start < own.number.start]
        between = [token for token in between if token.key not in own.signs]
        is_next = between and (between[-1].kind is Kind.LINK or between[-1].key == ",")
        is_joined = is_next and not has_verb(between)
        shared = last.limits if last and is_joined and not own.limits else frozenset[str]()
        yield (last := replace(own, limits=own.limits | (shared - {*c.rules["range_limits"]})))


def _same(said: Quantity, known: Quantity, every: list[Quantity], c: Layout) -> bool:
    if said.number.key != known.number.key or said.limits != known.limits:
        return False
    given, units = {*said.signs, *said.words}, c.units
    own = {*known.signs, *(word for word in known.words if word in units)}
    if not own and c.evidence.passage.is_row:
        own = rows.unit_of(known.number, c)
        return own <= {token.key for token in c.said} and given & units <= own
    # "Three years for some and eight for others" lends its unit to the eight.
    lent = set() if own else {key for other in every for key in (*other.signs, *other.words)}
    return own <= given and given & units <= {*own, *known.words, *lent}
