"""Running text that is nothing but labelled questions and answers, as a table of two columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wenqu.packs import Pack
from wenqu.parsing.blocks import Paragraph
from wenqu.sheets.table import Row, Table

# With more than this before the first question or in one answer, it is a document that has
# some questions in it, and its other text must not be lost.
MAX_PREAMBLE = 200
MAX_ANSWER = 2000


@dataclass
class _Turn:
    number: int
    question: list[str] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)


def from_blocks(blocks: Sequence[object], language: str) -> list[Table]:
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    if len(paragraphs) < len(blocks):
        return []
    asks = re.compile(Pack(language).rules("sheets")["faq"]["labels"]["question"]).match
    texts = (f"# {p.text}" if p.level and not asks(p.text) else p.text for p in paragraphs)
    return from_lines("\n".join(texts).splitlines(), language)


def from_lines(lines: Sequence[str], language: str) -> list[Table]:
    labels = Pack(language).rules("sheets")["faq"]["labels"]
    preamble, *turns = _turns(lines, labels)
    rows = [
        Row(turn.number, (" ".join(turn.question).strip(), _answer(turn.answer, labels)))
        for turn in turns
    ]
    answers = [row.cells[1] for row in rows if row.cells[1]]
    if len(answers) < max(2, len(rows) / 2) or max(map(len, answers)) > MAX_ANSWER:
        return []
    if len("".join(preamble.question + preamble.answer)) > MAX_PREAMBLE:
        return []
    return [Table((Row(0, ("question", "answer")), *rows))]


def _turns(lines: Sequence[str], labels: dict[str, str]) -> list[_Turn]:
    turns = [_Turn(0)]
    for number, line in _split(lines, labels):
        turn = turns[-1]
        if label := re.match(labels["question"], line):
            turns.append(_Turn(number, [line[label.end() :]]))
        elif not turn.answer and (label := re.match(labels["answer"], line)):
            turn.answer.append(line[label.end() :])
        else:
            (turn.answer or turn.question).append(line)
    return turns


def _split(lines: Sequence[str], labels: dict[str, str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, lines), 1):
        inline = re.match(labels["question"], line) and re.search(labels["inline_answer"], line)
        for part in (line[: inline.start()], line[inline.start() :]) if inline else (line,):
            yield number, part


def _answer(lines: list[str], labels: dict[str, str]) -> str:
    kept = list(lines)
    while kept[1:] and (not kept[-1] or _is_section(kept, labels)):
        kept.pop()
    return "\n".join(kept).strip()


def _is_section(lines: list[str], labels: dict[str, str]) -> bool:
    """The last of several numbered lines is an item of the answer's own list."""
    looks = [line for line in lines if re.fullmatch(labels["section"], line)]
    return lines[-1] in looks and (lines[-1].startswith("#") or len(looks) == 1)
