"""Choosing among wordings by agreement: a slip is made once, and a good phrase many times."""

import re
from collections.abc import Mapping

LONGEST_RUN = 4
# Above a half, so that leaving words out costs more than adding them.
RECALL = 0.7


def agreement(votes: Mapping[str, float]) -> dict[str, float]:
    """From 0 to 1, each wording's overlap with all of them, as their votes weigh them."""
    runs, total = {text: _runs(text) for text in votes}, sum(votes.values()) or 1
    return {
        text: sum(weight * _overlap(own, runs[other]) for other, weight in votes.items()) / total
        for text, own in runs.items()
    }


def _runs(text: str) -> set[str]:
    said = re.sub(r"\W", "", text)
    return {said[i : i + n] for n in range(1, LONGEST_RUN + 1) for i in range(len(said) - n + 1)}


def _overlap(own: set[str], other: set[str]) -> float:
    return len(own & other) / max(1, RECALL * len(other) + (1 - RECALL) * len(own))
