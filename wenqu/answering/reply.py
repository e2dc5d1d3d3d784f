"""What the bot says."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal

from wenqu.answering.library import Source, Span
from wenqu.answering.trace import Trace
from wenqu.knowledge.facts import Fact

if TYPE_CHECKING:
    from wenqu.reading.seen import Seen

Polarity = Literal["yes", "no"]
PartSource = Literal["question", "passage", "knowledge", "vocabulary"]


class Outcome(StrEnum):
    ANSWERED = "answered"
    DECLINED = "declined"
    CLARIFY = "clarify"
    SMALLTALK = "smalltalk"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class Citation:
    """`highlight` is the short answer's place in the passage's text."""

    source: Source
    highlight: Span | None = None
    seen: "Seen | None" = field(default=None, compare=False, repr=False)

    def as_json(self) -> dict[str, Any]:
        passage = self.source.passage
        return {
            "document": self.source.document.name,
            "clause": passage.clause,
            "page": passage.page,
            "text": passage.text,
            "notes": passage.notes,
            "ocr": passage.is_ocr,
        }


@dataclass(frozen=True)
class Record:
    """A citation of something that is no passage. `origin` is the file it came from, if any."""

    kind: Literal["entry", "triple"]
    id: int
    text: str
    origin: str = ""

    def as_json(self) -> dict[str, Any]:
        place = {"document": self.origin, "clause": "", "page": None}
        return {**place, "text": self.text, "notes": "", "ocr": False}


@dataclass(frozen=True)
class Part:
    text: str
    source: PartSource


@dataclass(frozen=True)
class Alternative:
    answer: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    parts: tuple[Part, ...]
    short_answer: str = ""
    polarity: Polarity | None = None
    confidence: float = 0.0
    citations: tuple[Citation | Record, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    nearest: tuple[Citation, ...] = ()
    suggestions: tuple[str, ...] = ()
    # The bank entry that was served, if one was.
    entry: int | None = None
    # What the reader took the question to ask for, if a passage was read.
    kind: str = ""
    # The everyday facts that the answer states.
    facts: tuple[Fact, ...] = ()
    # The whole question that a follow-up was taken to mean.
    understood: str = ""
    trace: Trace = field(default=Trace(), compare=False)

    @property
    def answer(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def answered(self) -> bool:
        return self.outcome is Outcome.ANSWERED

    def as_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "answered": self.answered,
            "answer": self.answer,
            "short_answer": self.short_answer,
            "polarity": self.polarity,
            "confidence": round(self.confidence, 3),
            "citations": [citation.as_json() for citation in self.citations],
            "parts": [{"text": part.text, "source": part.source} for part in self.parts],
            "alternatives": [
                {"answer": other.answer, "citations": [c.as_json() for c in other.citations]}
                for other in self.alternatives
            ],
            "nearest": [citation.as_json() for citation in self.nearest],
            "suggestions": list(self.suggestions),
            "facts": [asdict(fact) for fact in self.facts],
            "understood": self.understood,
        }
