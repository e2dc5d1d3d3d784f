"""What every kind of writer offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wenqu.questions.source import Prompt, Style

BEAMS = 4


@dataclass(frozen=True)
class Written:
    """`score` is the mean log-probability of its tokens, and `weakest` the lowest."""

    text: str
    score: float
    weakest: float


class AnyWriter(ABC):
    def write(
        self, context: str, text: str, span: tuple[int, int], style: Style, beams: int = BEAMS
    ) -> list[Written]:
        """Best first. What was copied has the characters that the source has."""
        return self.write_all([Prompt(context, text, span)], {style: beams})[0][style]

    @abstractmethod
    def write_all(
        self, prompts: Sequence[Prompt], beams: Mapping[Style, int]
    ) -> list[dict[Style, list[Written]]]: ...
