"""What the solver gives back."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """Each comment reads `sources` → `target`, with the `note` in brackets."""

    PARTS = "parts"  # 日, 月 → 明: the parts make the character, in the answer or in the riddle
    TAKEN = "taken"  # 推 → 扌 (半): a part of a character, and any word that says to take it
    REMOVED = "removed"  # 玉, 丶 → 王 (无): the first without the second
    NAMED = "named"  # 太阳 → 日: another name for a part
    WORD = "word"  # 长城 → 长城: in both the riddle and the answer
    SOUND = "sound"  # 谕 → 喻 (yu)
    SENSE = "sense"  # 火把 → 炬 (torch): a sense that the dictionary gives to both
    REREAD = "reread"  # 骗 → 蒙: the model reads a character of the riddle as one of the answer
    GLOSS = "gloss"  # 翅膀, 夜 → 蝙蝠 (the whole description): words shared with its description
    FACT = "fact"  # 蜜蜂 → 花 (AtLocation): a fact's start, end and relation
    CATEGORY = "category"  # 动物 → 蝙蝠: the answer is of the kind that the hint asks for
    LENGTH = "length"  # 4 → 一日千里: it has as many characters as the hint asks for
    LETTERS = "letters"  # heart → earth: letters that the riddle gives or hides


@dataclass(frozen=True)
class Evidence:
    kind: Kind
    sources: tuple[str, ...]
    target: str
    note: str = ""


@dataclass(frozen=True)
class Candidate:
    """`support` names the solvers that put it above its rivals, strongest first, with how much
    each added to its log odds. `evidence` is what those solvers found; a model may find none."""

    answer: str
    probability: float
    evidence: tuple[Evidence, ...] = ()
    support: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class Solution:
    """Candidates are best first. `choice` is the best one's index, where choices were given."""

    candidates: tuple[Candidate, ...]
    sure: bool
    choice: int | None = None

    @property
    def best(self) -> Candidate:
        return self.candidates[0]
