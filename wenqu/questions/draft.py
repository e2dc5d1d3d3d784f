"""What generation hands to an editor."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wenqu.answering.library import Source, Span


@dataclass(frozen=True)
class Draft:
    """`evidence` and `highlight`, the short answer within it, are places in the passage's text."""

    source: Source
    question: str
    similar: tuple[str, ...]
    answer: str
    evidence: Span
    highlight: Span
    confidence: float
    # What the confidence was weighed from.
    signs: Mapping[str, float] = field(default_factory=dict, compare=False)
