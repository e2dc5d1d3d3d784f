from dataclasses import dataclass

DISTRACTORS = 4


@dataclass(frozen=True)
class Draft:
    text: str
    category: str
    answer: str
    distractors: tuple[str, ...]
    explanation: str
    variants: tuple[str, ...] = ()
