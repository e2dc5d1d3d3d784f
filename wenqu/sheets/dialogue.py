"""Running text that is nothing but labelled questions and answers, as a table of two columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wenqu.packs import Pack
from wenqu.parsing.blocks import Paragraph
from wenqu.parsing.blocks import Table as Grid
from wenqu.sheets.limits import Budget
from wenqu.sheets.table import Row, Table
from wenqu.sheets.worksheet import Worksheet, filled
from wenqu.text.phrases import scaled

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
    """A Word file's labelled paragraphs, or its tables if it has little else."""
    pack = Pack(language)
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    if grids := [block for block in blocks if isinstance(block, Grid)]:
        is_bare = sum(len(paragraph.text) for paragraph in paragraphs) <= scaled(MAX_PREAMBLE, pack)
        return filled([_from_grid(g, str(n)) for n, g in enumerate(grids, 1)]) if is_bare else []
    if len(paragraphs) < len(blocks):
        return []
    asks = re.compile(pack.rules("sheets")["faq"]["labels"]["question"]).match
    texts = (f"# {p.text}" if p.level and not asks(p.text) else p.text for p in paragraphs)
    return from_lines("\n".join(texts).splitlines(), language)


def _from_grid(grid: Grid, name: str) -> Table:
    sheet = Worksheet(name, Budget())
    for number, row in enumerate(grid.rows, 1):
        for column, cell in enumerate(row):
            if not column or cell is not row[column - 1]:
                sheet.put(number, column, cell.text)
    return sheet.table(())


def from_lines(lines: Sequence[str], language: str) -> list[Table]:
    pack = Pack(language)
    labels = pack.rules("sheets")["faq"]["labels"]
    preamble, *turns = _turns(lines, labels)
    Budget().spend(rows=len(turns))
    rows = [
        Row(turn.number, (" ".join(turn.question).strip(), _answer(turn.answer, labels)))
        for turn in turns
    ]
    answers = [row.cells[1] for row in rows if row.cells[1]]
    if len(answers) < max(2, len(rows) / 2) or max(map(len, answers)) > scaled(MAX_ANSWER, pack):
        return []
    if len("".join(preamble.question + preamble.answer)) > scaled(MAX_PREAMBLE, pack):
        return []
    return [Table((Row(0, ("question", "answer")), *rows))]


def _turns(lines: Sequence[str], labels: dict[str, str]) -> list[_Turn]:
    turns = [_Turn(0)]
    parts = [*_split(lines, labels), (0, "")]
    for at, (number, line) in enumerate(parts[:-1]):
        turn = turns[-1]
        if label := re.match(labels["question"], line):
            turns.append(_Turn(number, [line[label.end() :]]))
        elif not turn.answer and (label := re.match(labels["answer"], line)):
            turn.answer.append(line[label.end() :])
        elif (turn.answer or not turn.number) and _is_bare_question(parts, at, labels):
            turns.append(_Turn(number, [re.sub(labels["numbering"], "", line)]))
        else:
            (turn.answer or turn.question).append(line)
    return turns


def _is_bare_question(parts: list[tuple[int, str]], at: int, labels: dict[str, str]) -> bool:
    """Often only the answers are labelled, each under a question that is at most numbered."""
    line = parts[at][1]
    if not line.endswith(("?", "？")) and not re.match(labels["numbering"], line):
        return False
    following = next((text for _, text in parts[at + 1 : at + 4] if text), "")
    return bool(re.match(labels["answer"], following))


def _split(lines: Sequence[str], labels: dict[str, str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, lines), 1):
        inline = re.match(labels["question"], line) and re.search(labels["inline_answer"], line)
        for part in (line[: inline.start()], line[inline.start() :]) if inline else (line,):
            yield number, part.strip()


def _answer(lines: list[str], labels: dict[str, str]) -> str:
    """Without the titles of the next group. The last of several numbered lines is no title, but
    an item of the answer's own list."""
    titles = [line for line in lines[1:] if re.fullmatch(labels["section"], line)]
    numbered = [line for line in titles if not line.startswith("#")]
    dropped = {"", *titles} - set(numbered if len(numbered) > 1 else ())
    kept = list(lines)
    while len(kept) > 1 and kept[-1] in dropped:
        kept.pop()
    return "\n".join(kept).strip()
