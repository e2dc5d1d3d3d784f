"""Where sentences begin and end."""

import re

from wenqu.packs import Pack
from wenqu.text.normalise import fold


def sentence_spans(text: str, pack: Pack) -> list[tuple[int, int]]:
    """In order, without the white space between them."""
    ends = [found.end() for found in re.finditer(pack.rules("text")["sentence_end"], text)]
    spans = (trim(text, span) for span in zip([0, *ends], [*ends, len(text)], strict=True))
    return [(start, end) for start, end in spans if start < end]


def statement_before(text: str, place: int, pack: Pack) -> str:
    """Folded, from the start of the statement that `place` is in up to there."""
    return str(re.split(pack.rules("reading")["statement_end"], fold(text[:place], pack))[-1])


def trim(text: str, span: tuple[int, int]) -> tuple[int, int]:
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip())
    return start, start + len(piece.strip())
