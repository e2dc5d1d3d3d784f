"""Choosing among wordings by agreement: a slip is made once, and a good phrase many times."""

import re
from collections.abc import Mapping

from wenqu.packs import Pack
from wenqu.text.phrases import gap

LONGEST_RUN = 4
# Above a half, so that leaving words out costs more than adding them.
RECALL = 0.7

Run = tuple[str, ...]


def agreement(votes: Mapping[str, float], pack: Pack) -> dict[str, float]:
    """From 0 to 1, each wording's overlap with all of them, as their votes weigh them."""
    runs, total = {text: _runs(text, pack) for text in votes}, sum(votes.values()) or 1
    return {
        text: sum(weight * _overlap(own, runs[other]) for other, weight in votes.items()) / total
        for text, own in runs.items()
    }


def _runs(text: str, pack: Pack) -> set[Run]:
    """Of characters, or of words where they are spaced."""
    said = tuple(re.findall(r"\w+" if gap(pack) else r"\w", text.lower() if gap(pack) else text))
    return {said[i : i + n] for n in range(1, LONGEST_RUN + 1) for i in range(len(said) - n + 1)}


def _overlap(own: set[Run], other: set[Run]) -> float:
    return len(own & other) / max(1, RECALL * len(other) + (1 - RECALL) * len(own))
