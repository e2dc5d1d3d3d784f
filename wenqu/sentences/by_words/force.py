"""What was denied stays denied, and must, should and may each stay on their own words."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from wenqu.sentences.by_words.layout import Layout, has_verb, is_condition
from wenqu.sentences.by_words.tokens import Kind, Tokens, content, keys


def negations_agree(c: Layout) -> bool:
    return _agree(Kind.NEGATION, c)


def modals_agree(c: Layout) -> bool:
    return _agree(Kind.MODAL, c)


def _agree(kind: Kind, c: Layout) -> bool:
    """Each stands on the word that it stood on, but for the answer's own, which may move."""
    needed, said = Counter(_governing(kind, c)), list(_heads(c.said, kind, c))
    known = {*_heads(c.passage, kind, c), *_heads(c.title, kind, c)}
    own = set(_heads(c.own_tokens, kind, c))
    if needed.keys() - {key for key, _ in said}:
        return False
    # One that moved has left its word, and stands on none that another governs.
    moved = Counter(key for key, head in said if (key, head) not in known)
    stayed = Counter(key for key, head in said if (key, head) in own)
    others = {(key, head) for key, head in known if key not in needed}
    if moved - (needed - stayed) or any(_is_other(pair, known, others) for pair in said):
        return False
    if kind is Kind.NEGATION and (len(said) < needed.total() or _denies_anew(said, c)):
        return False
    return not _freed(kind, known, c) & content(c.said)


def _is_other(
    pair: tuple[str, str], known: set[tuple[str, str]], others: set[tuple[str, str]]
) -> bool:
    return pair not in known and any(head == pair[1] for _, head in others)


def _denies_anew(said: list[tuple[str, str]], c: Layout) -> bool:
    """The passage denies the word somewhere, but not in the answer's own clause."""
    plain = content(c.own_tokens) if not _governing(Kind.NEGATION, c) else set()
    kept = [clause for clause in c.clauses if c.share_kept(clause) == 1]
    excused = {head for clause in kept for _, head in _heads(clause, Kind.NEGATION, c)}
    return any(head in plain - excused for _, head in said)


def _governing(kind: Kind, c: Layout) -> list[str]:
    """Those of the answer's clause or, if it has no verb, of the last one before it that has."""
    own = c.own_tokens
    earlier = [clause for clause in c.clauses[: c.own.start] if not is_condition(clause)]
    last = next((clause for clause in reversed(earlier) if has_verb(clause)), [])
    stands_alone = has_verb(own) or is_condition(own) or c.evidence.passage.is_row
    return keys(own, kind) or ([] if stands_alone else keys(last, kind))


def _freed(kind: Kind, known: set[tuple[str, str]], c: Layout) -> set[str]:
    """Words that the passage has only under a denial or a modal, where the sentence has none."""
    count = Counter(token.key for token in (*c.passage, *c.title))
    heads = Counter(head for _, head in _heads(c.passage, kind, c))
    said = set(_heads(c.said, kind, c))
    excused = set(_governing(kind, c)) if kind is Kind.NEGATION else {key for key, _ in said}
    own = {head for _, head in _heads(c.own_tokens, kind, c)}
    lost = {head for key, head in known - said if key not in excused or head not in own}
    if kind is Kind.MODAL and (said or has_verb(c.own_tokens)):
        return set()
    return {head for head in lost if heads[head] == count[head]}


def _heads(tokens: Tokens, kind: Kind, c: Layout) -> Iterator[tuple[str, str]]:
    """Each token of that kind, and the next word of its clause."""
    for place, token in enumerate(tokens):
        if token.kind is kind:
            following = takewhile(lambda t: t.key not in c.rules["pauses"], tokens[place:])
            yield token.key, next((t.key for t in following if t.is_content), "")
