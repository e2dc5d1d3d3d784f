"""The writer's likeliest sentence, in a few steps rather than one for each token.

An answer is mostly copied, and a step's time goes to reading the weights. So each step carries a
guess at how the copying goes on, and keeps as much of it as the writer would have written.
"""

from collections.abc import Sequence

import numpy as np

from wenqu.questions.instructions import MAX_WRITTEN_TOKENS
from wenqu.runtime.decoding import Search, Step
from wenqu.runtime.t5_layout import END, START

GUESSED = 7


def likeliest(source: Sequence[int], barred: Sequence[int]) -> Search[list[int]]:
    """Each token the likeliest after those before it; empty if it finds no end."""
    copyable = [token for token in source if token not in {*barred}]
    written, kept, used = [START], list[int](), 0
    while len(written) <= MAX_WRITTEN_TOKENS:
        tokens = [written[-1], *guess(written, copyable)]
        sees = np.tri(len(tokens), used + len(tokens), used, dtype=bool)
        sees[:, :used] = np.isin(range(used), kept)
        positions = range(len(kept), len(kept) + len(tokens))
        (gains,) = yield Step(tokens, [0] * len(tokens), positions, sees)
        gains[:, barred] = -np.inf
        for place, best in enumerate(gains.argmax(axis=1).tolist()):
            if best == END:
                return written[1:]
            written.append(best)
            kept.append(used + place)
            if tokens[place + 1 : place + 2] != [best]:
                break
        used += len(tokens)
    return []


def guess(written: Sequence[int], source: Sequence[int]) -> Sequence[int]:
    """What follows the last place where the source has most of what was last written."""

    def shared(end: int) -> int:
        pairs = zip(reversed(written), reversed(source[:end]), strict=False)
        return next((n for n, (a, b) in enumerate(pairs) if a != b), end)

    size, end = max((shared(end), end) for end in range(len(source) + 1))
    return source[end : end + GUESSED] if size else []
