"""What Markdown and plain text share: decoding, tables, formulas, bullets and broken lines."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import charset_normalizer

from wenqu.parsing.blocks import Block, Cell, Found, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.html_table import html_table
from wenqu.parsing.formats.latex import LONGEST, formula_text
from wenqu.parsing.formats.wrapping import SHORTEST_WRAPPED, Joiner, runs_on
from wenqu.parsing.tables.grid import rectangular

# In characters: no text is wrapped wider, and indents make wrapped lines differ by so much.
WIDEST_WRAPPED, RAGGED = 130, 8
# A bullet stands under another when it is indented by so many more spaces.
SUB_INDENT = 2
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_RULE = re.compile(r"\s*:?-+:?\s*")
_PIPE = re.compile(r"(?<!\\)\|")
_TABLE_TAG = re.compile(r"<(/?)table\b[^<>]*>", re.IGNORECASE)
_TABLE_START = re.compile(r"\s*(?:<(?:html|body|div|center)\b[^<>]*>\s*)*<table\b", re.IGNORECASE)

Plain = Callable[[str], str]


def decode(data: bytes, rules: Conventions) -> str:
    text = _decoded(data, rules)
    if text is None or len(_CONTROL.findall(text)) > len(text) / 100 + 1:
        raise UnreadableFile(
            "binary", "The file is not text in a known encoding. Save it again as UTF-8."
        )
    return text.removeprefix("\ufeff")


def _decoded(data: bytes, rules: Conventions) -> str | None:
    # Detection can take UTF-8 that is mostly signs, such as a small table, for GBK.
    with suppress(UnicodeDecodeError):
        return data.decode()
    # The default threshold rejects short GBK files.
    found = charset_normalizer.from_bytes(data, cp_isolation=list(rules.encodings), threshold=0.6)
    return None if (best := found.best()) is None else str(best)


class Bullets:
    """Tells each bullet's depth, from the indents of those before it."""

    def __init__(self) -> None:
        self._indents: list[int] = []

    def depth(self, line: str) -> int:
        indent = len(wide := line.expandtabs(4)) - len(wide.lstrip())
        self._indents = [outer for outer in self._indents if outer + SUB_INDENT <= indent]
        self._indents.append(indent)
        return len(self._indents)


def take_structure(lines: deque[str], plain: Plain) -> list[Block]:
    """Takes the table or displayed formula that starts at the first line, if one does."""
    if _TABLE_START.match(lines[0]):
        return list(html_table(_take_html(lines), plain))
    if len(lines) > 1 and "|" in lines[0] and _is_rule(lines[1]):
        return [_take_pipe_table(lines, plain)]
    return _take_formula(lines)


def _take_html(lines: deque[str]) -> str:
    taken: list[str] = []
    depth = 0
    while lines:
        line = lines.popleft()
        for tag in _TABLE_TAG.finditer(line):
            depth += -1 if tag[1] else 1
            if depth == 0:
                lines.appendleft(re.sub(r"^(?:\s*</\w+>)+", "", line[tag.end() :]))
                return "\n".join([*taken, line[: tag.end()]])
        taken.append(line)
    return "\n".join(taken)


def _is_rule(line: str) -> bool:
    return "|" in line and all(_RULE.fullmatch(cell) for cell in _cells(line))


def _cells(line: str) -> list[str]:
    return _PIPE.split(line.strip().removeprefix("|").removesuffix("|"))


def _take_pipe_table(lines: deque[str], plain: Plain) -> Table:
    sources = [lines.popleft()]
    is_bordered = lines.popleft().lstrip().startswith("|")
    while lines and "|" in lines[0]:
        sources.append(lines.popleft())
    # Without borders, a pipe at the edge stands beside an empty cell.
    split = _cells if is_bordered else _PIPE.split
    rows = [[Cell(plain(text.replace("\\|", "|"))) for text in split(line)] for line in sources]
    return Table(rectangular(rows), knows_merges=False)


def _take_formula(lines: deque[str]) -> list[Block]:
    if not lines[0].lstrip().startswith("$$"):
        return []
    source = ""
    for count, line in enumerate(lines, 1):
        source += line.strip() + " "
        if len(source) > LONGEST:
            break
        if source.count("$$") > 1:
            if source.count("$$") > 2 or not source.endswith("$$ "):
                break
            for _ in range(count):
                lines.popleft()
            return [Paragraph(clean(formula_text(source[2:-3])), is_verbatim=True)]
    return []


def rejoined(blocks: Iterable[Found], rules: Conventions) -> Iterator[Found]:
    """Mends the sentences that hard wrapping or OCR broke into several lines."""
    found = list(blocks)
    join = Joiner((block.text for block in found if isinstance(block, Paragraph)), rules)
    run: list[Paragraph] = []
    is_apart = False
    for block in found:
        if isinstance(block, Paragraph) and (not block.text or _is_ruling(block, rules)):
            is_apart = True
            continue
        if run and not (isinstance(block, Paragraph) and _continues(run, block, is_apart, rules)):
            yield replace(run[0], text=join([line.text for line in run]))
            run = []
        is_apart = False
        if isinstance(block, Paragraph):
            run.append(block)
        else:
            yield block
    if run:
        yield replace(run[0], text=join([line.text for line in run]))


def _is_ruling(line: Paragraph, rules: Conventions) -> bool:
    return not line.is_verbatim and bool(rules.ruling.match(line.text))


def _continues(run: list[Paragraph], line: Paragraph, is_apart: bool, rules: Conventions) -> bool:
    if any(p.level or p.is_verbatim or p.is_title for p in (run[0], line)):
        return False
    if rules.gap:
        is_full = not is_apart and _is_full(run, line.text, rules)
        return runs_on(run[-1].text, line.text, is_full, rules)
    return _breaks_anywhere(run, line, rules)


def _is_full(run: list[Paragraph], after: str, rules: Conventions) -> bool:
    """With the next word, the last line would be about as long as its neighbours, or longer."""
    before, width = run[-1].text, max(len(after), *(len(line.text) for line in run[-3:]))
    if len(before) < rules.scaled(SHORTEST_WRAPPED) or width > WIDEST_WRAPPED:
        return False
    # Sentences that each have a line of their own are paragraphs.
    if len(run) == 1 and rules.closed.search(before) and not after[0].islower():
        return False
    return len(before) + 1 + len(after.split()[0]) > width - RAGGED


def _breaks_anywhere(run: list[Paragraph], line: Paragraph, rules: Conventions) -> bool:
    """Without spaces between words, only punctuation and length tell a wrapped line."""
    before, text = run[-1].text, line.text
    if rules.closed.search(before) or rules.opens_block(text) or rules.table_unit.match(text):
        return False
    if rules.unfinished.search(before):
        return True
    if len(before) < SHORTEST_WRAPPED or _is_whole(before, rules):
        return False
    if len(run) > 1 or rules.punctuated.search(before) or text[0].islower():
        return not rules.field.match(text) or bool(rules.punctuated.search(text))
    if not rules.punctuated.search(text):
        return False
    # A title is as long as a wrapped line, but the paragraph after it is longer.
    return rules.opens_block(before) or len(text) <= len(before) + 2


def _is_whole(line: str, rules: Conventions) -> bool:
    """Whether a line is of a kind that ends without a full stop."""
    if rules.caption_banner.match(line) or rules.whole.search(line) or line.startswith("•"):
        return True
    if rules.legend_dash.search(line) and not rules.unspaced.match(line[-1]):
        return True
    is_term = rules.decimal.match(line) and rules.term.search(line)
    is_label = is_term or rules.heading_form(line) or rules.caption.match(line)
    return bool(is_label) and not rules.punctuated.search(line)
