"""Whom a rule is for, and the conditions and exceptions that decide it, come with its answer."""

from collections.abc import Iterator
from itertools import takewhile

from wenqu.sentences.by_words import rows
from wenqu.sentences.by_words.layout import Layout, clauses_of, has_verb, is_condition
from wenqu.sentences.by_words.quantities import quantities
from wenqu.sentences.by_words.tokens import Kind, Token, Tokens, content, keys

# The share of a clause's words that must be there for it to count as kept.
KEPT, KEPT_OF_OWN = 0.7, 0.9


def are_kept(c: Layout) -> bool:
    if c.evidence.passage.is_row:
        return rows.is_kept(c)
    needed, said = list(_conditions(c)), keys(c.said, Kind.CONDITION)
    return (
        c.share_kept(c.own_tokens) >= KEPT_OF_OWN
        and all(c.share_kept(part) >= KEPT for part in [*needed, *_subject(c), *_other_values(c)])
        and {key for part in needed for key in keys(part, Kind.CONDITION)} <= {*said}
        and {*said} <= {*keys(c.passage, Kind.CONDITION)}
        and not (_of_rivals(c) | _of_other_particulars(c)) & content(c.said)
        and not _links(c.said, flipped=True) & (_links(c.passage) - _links(c.passage, flipped=True))
    )


def _rivals(c: Layout) -> list[int]:
    """The other clauses that give a value of the answer's sort, each for a case of its own."""

    def sorts(tokens: Tokens) -> set[str]:
        found = ({*q.signs, *q.words} & c.units or {""} for q in quantities(tokens, c))
        return set().union(*found)

    own = sorts(c.answer) and sorts(c.own_tokens)
    return [
        n
        for n, clause in enumerate(c.clauses)
        if n not in c.own and not is_condition(clause) and own and (other := sorts(clause))
        if other & own or "" in other | own
    ]


def _conditions(c: Layout) -> Iterator[Tokens]:
    """All in the answer's sentence, but those of another case or of another statement."""
    rivals, owner = _rivals(c), None
    for n, clause in enumerate(c.clauses):
        if is_condition(clause):
            is_rivals = owner in rivals and (n < c.own.start or n - 1 == owner)
            is_elsewhere = _is_apart(n, c)
            if n in c.own or not (is_rivals or is_elsewhere):
                yield clause
                yield from _joined_to(n, c)
        else:
            owner = n
            if n == c.own.stop and n not in rivals and "but" in keys(clause, Kind.LINK):
                yield clause


def _joined_to(place: int, c: Layout) -> Iterator[Tokens]:
    """The further halves of a condition: if it rains and the gate is shut."""
    following = c.clauses[place + 1 : c.own.start if place < c.own.start else None]
    return takewhile(lambda own: own[0].key == "and", following)


def _is_apart(place: int, c: Layout) -> bool:
    """A semicolon lies between it and the answer, and it does not open what follows that."""
    between = c.clauses[place + 1 : c.own.start + 1] or c.clauses[c.own.stop : place]
    return any(clause[0].key == ";" for clause in between) and has_verb(c.own_tokens)


def _subject(c: Layout) -> list[Tokens]:
    """What the sentence opens with, and the subject that the answer's clause leans on."""

    def opening(clause: Tokens) -> Tokens:
        return list(takewhile(lambda t: t.kind not in (Kind.VERB, Kind.MODAL, Kind.NUMBER), clause))

    own, rivals = c.own_tokens, _rivals(c)
    earlier = [(n, x) for n, x in enumerate(c.clauses[: c.own.start]) if not is_condition(x)]
    setting = [x for n, x in earlier[:1] if x[0].key in c.rules["setting"] and n not in rivals]
    if content(opening(own)) and len(opening(own)) < len(own) and not is_condition(own):
        return setting
    stating = [x for n, x in earlier if (has_verb(x) or n in rivals) and content(opening(x))]
    # With no verb that can be told, the subject is at least the first word.
    leant_on = stating[-1:] or [x for _, x in earlier[:1]]
    named = [[token for token in opening(clause) if token.is_content] for clause in leant_on]
    return setting + [words if any(map(has_verb, leant_on)) else words[:1] for words in named]


def _other_values(c: Layout) -> Iterator[Tokens]:
    """Any other number brings its own clause along."""
    clauses, own = clauses_of(c.passage, c), content([*c.own_tokens, *c.title])
    for number in set(keys(c.said, Kind.NUMBER)) - own:
        holding = [clause for clause in clauses if number in keys(clause, Kind.NUMBER)]
        if holding and any(clause in c.clauses for clause in holding):
            yield max(holding, key=c.share_kept)


def _of_rivals(c: Layout) -> set[str]:
    """Words that say which case another value is for, where the answer has such words itself."""

    def tail(clause: Tokens) -> set[str]:
        last = max(n for n, token in enumerate(clause) if token.kind is Kind.NUMBER)
        return content(clause[last + 1 :]) - c.units

    def head(clause: Tokens) -> set[str]:
        first = next(token for token in clause if token.is_content)
        return {*keys([first], Kind.WORD)}

    unsaid = [
        c.clauses[n] for n in _rivals(c) if not {*keys(c.clauses[n], Kind.NUMBER)} & content(c.said)
    ]
    if not unsaid:
        return set()
    inside = {token for clause in unsaid for token in clause}
    ends = [end(clause) for end in (head, tail) if end(c.own_tokens) for clause in unsaid]
    return set().union(*ends) & _only_in(inside, c)


def _of_other_particulars(c: Layout) -> set[str]:
    inside = {token for span in c.evidence.other_particulars(c.pack) for token in c.within(span)}
    return _only_in(inside, c) if inside else set()


def _only_in(inside: set[Token], c: Layout) -> set[str]:
    """The words of these tokens that the rest of the passage and its title lack."""
    elsewhere = [*(token for token in c.passage if token not in inside), *c.title]
    return content(inside) - content(elsewhere)


def _links(tokens: Tokens, flipped: bool = False) -> set[tuple[str, bool, str]]:
    """Each "and" or "or", between the words that it joins."""
    own = [token for token in tokens if token.is_content or token.key in ("and", "or")]
    return {
        (a.key, (link.key == "and") != flipped, b.key)
        for a, link, b in zip(own, own[1:], own[2:], strict=False)
        if link.kind is Kind.LINK
    }
