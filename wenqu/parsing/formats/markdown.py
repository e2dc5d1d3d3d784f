"""Markdown, read line by line.

Converted regulations break CommonMark's block rules (indented items, text straight after a table,
numbers that matter), so only inline markup goes through markdown-it.
"""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial

from markdown_it import MarkdownIt

from wenqu.parsing.blocks import Block, Found, Paragraph, Picture, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats import data_uris
from wenqu.parsing.formats.characters import clean, superscript
from wenqu.parsing.formats.html_table import STRAY_BRACKET, SUPERSCRIPT
from wenqu.parsing.formats.latex import formulas_in, without_latex
from wenqu.parsing.formats.lines import Bullets, decode, rejoined, take_structure
from wenqu.parsing.tables.marks import marks_of

_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?P<fields>[\w-]+:.*\n(?:(?:[\w-]+:|[ \t-]).*\n){0,200}?)---[ \t]*\n"
)
_TITLE_FIELD = re.compile(r"^title:(.*)", re.MULTILINE)
_HEADING = re.compile(r"\s{0,3}(#{1,6})(?:\s+|(?=[^\x00-\x7f]))(.*)")
_UNDERLINE = re.compile(r"\s{0,3}(?:(={3,})|-{3,})\s*")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_NOISE = re.compile(r"(?:[-*_]\s*){3,}|\[[^\]^]+\]:\s*(?:https?:|[./#])\S+|\[(?i:toc)\]")
_QUOTE = re.compile(r"(?:>(?!\s?=?\d)\s*)+")
_BULLET = re.compile(r"[-*+](?:\s+|$)")
_MARKUP = re.compile(r"[*_`\[<&\\]|~~")
_PRODUCT = re.compile(r"(?<=[A-Za-z\d)])\*(?=[A-Za-z\d(])")
# CommonMark leaves bold unclosed after Chinese punctuation.
_BOLD = re.compile(r"\*\*([^*]+)\*\*")


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    text = "\n".join(decode(data, rules).splitlines()) + "\n"
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        if (field := _TITLE_FIELD.search(front["fields"])) and (title := field[1].strip(" \"'")):
            yield Paragraph(title, is_title=True)
    yield from rejoined(_blocks(deque(_without_comments(text).split("\n")), rules), rules)
    yield from formulas_in(text, rules)


def _without_comments(text: str) -> str:
    kept, start = [], 0
    while (opening := text.find("<!--", start)) >= 0 and (end := text.find("-->", opening)) >= 0:
        kept.append(text[start:opening])
        start = end + len("-->")
    return "".join([*kept, text[start:]])


def _blocks(lines: deque[str], rules: Conventions) -> Iterator[Block | Picture]:
    plain = partial(_plain, rules=rules)
    bullets = Bullets()
    while lines:
        if structure := take_structure(lines, plain):
            yield from structure
            if isinstance(table := structure[-1], Table):
                _keep_star(table, lines, rules)
            continue
        line, pictures = data_uris.take(lines.popleft())
        if fence := _FENCE.match(line):
            yield _take_code(lines, fence[1])
        elif heading := _HEADING.match(line):
            yield Paragraph(plain(_without_closing(heading[2])), level=len(heading[1]))
        elif level := _take_underline(line, lines, rules):
            yield Paragraph(plain(line), level=level)
        elif not _NOISE.fullmatch(line.strip()):
            text = _body_line(line.strip(), rules)
            yield Paragraph(text, depth=bullets.depth(line) if text.startswith("•") else 0)
        yield from pictures


def _keep_star(table: Table, lines: deque[str], rules: Conventions) -> None:
    """Under a table that has a star, "* Members only" is its footnote and no bullet."""
    for index, line in enumerate(lines):
        if line.startswith("* "):
            if "*" in marks_of(table.rows, "", rules):
                lines[index] = f"\\{line}"
            return
        if line.strip() and not (rules.note.match(line) or rules.note_mark.match(line)):
            return


def _without_closing(heading: str) -> str:
    text, _, last = heading.rstrip().rpartition(" ")
    return heading if last.strip("#") else text


def _take_code(lines: deque[str], fence: str) -> Paragraph:
    code = []
    while lines and not (line := lines.popleft()).lstrip().startswith(fence):
        code.append(line.rstrip())
    return Paragraph("\n".join(code).strip(), is_verbatim=True)


def _take_underline(line: str, lines: deque[str], rules: Conventions) -> int:
    underline = _UNDERLINE.fullmatch(lines[0]) if lines and line.strip() else None
    if not underline or rules.closed.search(line.rstrip()):
        return 0
    lines.popleft()
    return 1 if underline[1] else 2


def _body_line(line: str, rules: Conventions) -> str:
    if quote := _QUOTE.match(line):
        line = line[quote.end() :]
    bullet = _BULLET.match(line)
    text = _plain(line[bullet.end() :] if bullet else line, rules)
    return f"• {text}" if bullet and text and not rules.opens_block(text) else text


def _plain(source: str, rules: Conventions) -> str:
    source = without_latex(source, rules, lambda text: _MARKUP.sub(r"\\\g<0>", text))
    if not _MARKUP.search(source):
        return clean(source)
    source = SUPERSCRIPT.sub(lambda found: superscript(found[1]), source)
    if "`" not in source:
        source = _PRODUCT.sub(r"\\*", _BOLD.sub(r"\1", source))
    parts, is_struck = [], False
    for token in _INLINE.parseInline(source)[0].children or []:
        if token.type in ("s_open", "s_close"):
            is_struck = token.type == "s_open"
        elif token.type == "html_inline":
            parts.append(_tag_text(token.content))
        elif token.type in ("text", "code_inline") and not is_struck:
            parts.append(token.content)
    return clean("".join(parts))


def _tag_text(tag: str) -> str:
    if STRAY_BRACKET.match(tag):
        return tag
    return " " if tag.lower().startswith("<br") else ""
