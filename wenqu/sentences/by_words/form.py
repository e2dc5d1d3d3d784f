"""A sentence is whole, stands alone, holds its answer, and has no word from nowhere."""

import re
from collections import Counter
from itertools import pairwise

from wenqu.sentences.by_words.layout import Layout
from wenqu.sentences.by_words.tokens import Kind, Tokens, content, tokens_of
from wenqu.text.normalise import fold
from wenqu.text.phrases import holds

LONGEST_WORDS = 70
REPEAT = 3
# A yes or a no has a statement for its answer, and so much of that is to be kept.
KEPT_OF_STATEMENT = 0.6


def is_well_formed(c: Layout) -> bool:
    own, known = _runs(c.said), _runs(c.passage)
    return (
        len(c.sentence.split()) <= LONGEST_WORDS
        and bool(re.search(c.rules["end"], c.sentence))
        and not re.search(c.rules["dangling"], c.sentence.replace(_answer(c), "\0"))
        and all(c.sentence.count(a) == c.sentence.count(b) for a, b in c.rules["brackets"])
        and all(count <= max(1, known[run]) for run, count in own.items())
    )


def holds_answer(c: Layout) -> bool:
    if c.evidence.is_polar:
        return c.share_kept(c.answer) >= KEPT_OF_STATEMENT
    return holds(" ".join(c.sentence.split()), _answer(c), c.pack)


def invents_nothing(c: Layout) -> bool:
    joining = tokens_of(c.pack.rules("sentences")["vocabulary"], c.pack)
    known = {token.key for token in (*c.passage, *c.title, *joining)}
    return content(c.said) <= known and not _swaps_a_word(c) and not _makes_up_a_rate(c)


def _makes_up_a_rate(c: Layout) -> bool:
    """It has "£9 per visitor" for a book of visitors' vouchers, or "per day" for half a day."""

    def after(pattern: str, text: str) -> set[str]:
        return content(tokens_of(" ".join(re.findall(pattern, text)), c.pack))

    said, given = c.rules["rates"]
    return bool(after(said, c.sentence) - after(given, c.text))


def _swaps_a_word(c: Layout) -> bool:
    """It has "over spring break" for the passage's "over winter break"."""
    words, known = content(c.said), _runs(c.passage)
    frames = {(run[0], run[-1]) for run in known if len(run) == REPEAT}
    pairs = set(pairwise(token.key for token in c.passage))
    new = (run for run in _runs(c.said) if len(run) == REPEAT and run[:2] not in pairs)
    return any(
        (a, z) in frames and b in words - content(c.answer) and words & {a, z} for a, b, z in new
    )


def _answer(c: Layout) -> str:
    return " ".join(fold(c.evidence.answer, c.pack).split()).strip(c.rules["pauses"] + " ") or "\0"


def _runs(tokens: Tokens) -> Counter[tuple[str, ...]]:
    """Of three words, and of one word twice."""
    own = [token.key for token in tokens if token.kind is not Kind.MARK]
    runs = Counter(zip(*(own[n:] for n in range(REPEAT)), strict=False))
    doubled = [(a.key, b.key) for a, b in pairwise(tokens) if a.key == b.key]
    return runs + Counter(doubled * 2)
