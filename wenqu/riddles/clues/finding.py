"""What one solver has to say about one candidate."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wenqu.riddles.solution import Evidence


@dataclass(frozen=True)
class Finding:
    """`measures` are weighed by the pack's learned weights; one that is absent counts as 0."""

    measures: Mapping[str, float] = field(default_factory=dict)
    evidence: tuple[Evidence, ...] = ()
