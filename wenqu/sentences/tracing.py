"""Where the words of a sentence came from, if its writer has no selector to ask."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from wenqu.answering.reply import Part, PartSource
from wenqu.knowledge.facts import Fact
from wenqu.knowledge.mentions import mentions
from wenqu.packs import Pack
from wenqu.sentences.alignment import runs
from wenqu.sentences.evidence import Evidence
from wenqu.text.normalise import fold, original_span
from wenqu.text.overlap import grams
from wenqu.text.phrases import gap
from wenqu.text.terms import segments


def traced(text: str, evidence: Evidence, facts: Sequence[Fact], pack: Pack) -> tuple[Part, ...]:
    """A stretch is copied if its source has it, and it says something: "of the" does not."""
    pieces = _pieces(text, pack)
    keys, sources = [fold(piece, pack) for piece in pieces], list[PartSource]()
    sources += ["vocabulary"] * len(pieces)
    given: dict[PartSource, str] = {"passage": evidence.passage.text, "question": evidence.question}
    for name, own in given.items():
        left = [k if s == "vocabulary" else "\0" for k, s in zip(keys, sources, strict=True)]
        for run in runs(left, [fold(piece, pack) for piece in _pieces(own, pack)]):
            stretch = slice(run.start, run.start + run.size)
            if run.place is not None and grams("".join(keys[stretch]), pack):
                sources[stretch] = [name] * run.size
    for fact in facts:
        start, end = original_span(text, mentions(fold(text, pack), fact.end, pack)[0], pack)
        for n, place in enumerate(accumulate(map(len, pieces))):
            sources[n] = "knowledge" if start < place <= end else sources[n]
    return tuple(
        Part("".join(piece for piece, _ in own), source)
        for source, own in groupby(zip(pieces, sources, strict=True), key=lambda pair: pair[1])
    )


def _pieces(text: str, pack: Pack) -> list[str]:
    return segments(text, pack) if gap(pack) else list(text)
