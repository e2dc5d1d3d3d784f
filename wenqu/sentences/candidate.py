"""What both checks start from, and what they may find."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from wenqu.packs import Pack
from wenqu.sentences.evidence import Evidence

# The candidates of one answer share a passage, so the last few texts are kept once they are read.
REMEMBERED_TEXTS = 128


class Fault(StrEnum):
    FACT = "fact"
    FORM = "form"
    ANSWER = "answer"
    INVENTED = "invented"
    NUMBER = "number"
    NEGATION = "negation"
    MODAL = "modal"
    CONDITION = "condition"


@dataclass(frozen=True)
class Candidate:
    """`sentence` is folded, and has only the spaces that the language needs."""

    sentence: str
    evidence: Evidence
    pack: Pack

    @cached_property
    def rules(self) -> dict[str, Any]:
        return dict(self.pack.rules("sentences")["check"])
