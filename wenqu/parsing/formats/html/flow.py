"""A page's elements as paragraphs, tables and pictures."""

import re
from collections.abc import Iterator

from lxml import etree, html
from lxml.html import HtmlElement

from wenqu.parsing.blocks import Found, Paragraph
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats import data_uris
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.html_table import html_table
from wenqu.parsing.formats.latex import without_latex
from wenqu.parsing.formats.word.numbering import written
from wenqu.parsing.formats.word.package import integer

_BREAKS = re.compile(
    "h[1-6]|address|article|aside|blockquote|br|caption|center|dd|details|div|dl|dt|figcaption"
    "|figure|form|header|hr|li|main|ol|p|pre|section|summary|table|td|th|tr|ul"
)
_LIST_FORMS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SOURCE_BREAK = re.compile(r"[ \t]*[\r\n]\s*")
# A cell with more text than this holds a page's body, not a value.
LONGEST_CELL = 1500


class _Writer:
    def __init__(self, rules: Conventions) -> None:
        self.rules = rules
        self.parts: list[str] = []
        self.level = 0
        self.label = ""
        # How many unordered lists are open.
        self.depth = 0
        self.counts: dict[HtmlElement, int] = {}

    def plain(self, text: str) -> str:
        joined = self.rules.join(_SOURCE_BREAK.split(text))
        return clean(without_latex(joined, self.rules))

    def paragraph(self) -> Iterator[Paragraph]:
        text, self.parts = self.plain("".join(self.parts)), []
        if text:
            is_bullet = self.label == "•" and not self.rules.opens_block(text)
            if is_bullet or self.label not in ("", "•"):
                text = f"{self.label} {text}"
            self.label = ""
            is_sentence = self.rules.closed.search(text) and not self.rules.question.search(text)
            level = 0 if is_sentence else self.level
            yield Paragraph(text, level=level, depth=self.depth if is_bullet and not level else 0)

    def enter_item(self, item: HtmlElement) -> None:
        parent, self.label = item.getparent(), "•"
        if parent is not None and parent.tag == "ol":
            last = self.counts.get(parent, integer(parent.get("start", ""), 1) - 1)
            number = self.counts[parent] = integer(item.get("value", ""), last + 1)
            form = _LIST_FORMS.get(parent.get("type", ""), "decimal")
            self.label = f"{written(number, form, self.rules)}."


def flow(root: HtmlElement, rules: Conventions) -> Iterator[Found]:
    writer = _Writer(rules)
    # Not by recursion: tags that are never closed nest a thousand deep.
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        if _BREAKS.fullmatch(tag) and not (tag == "br" and writer.level):
            yield from writer.paragraph()
        if re.fullmatch("h[1-6]", tag):
            writer.level = int(tag[1]) if event == "start" else 0
        if tag == "ul":
            writer.depth += 1 if event == "start" else -1
        if event == "end":
            writer.label = "" if tag == "li" else writer.label
            writer.parts.append("" if element is root else element.tail or "")
        elif whole := list(_whole(element, writer)):
            yield from whole
            walk.skip_subtree()
        else:
            if tag == "li":
                writer.enter_item(element)
            writer.parts.append(element.text or "")
    yield from writer.paragraph()


def _whole(element: HtmlElement, writer: _Writer) -> Iterator[Found]:
    """What is taken in one piece."""
    if element.tag == "pre" and (code := element.text_content().strip()):
        yield Paragraph(code, is_verbatim=True)
    elif element.tag == "table" and _holds_data(element):
        source = html.tostring(_bare(element), encoding="unicode", with_tail=False)
        yield from html_table(source, writer.plain)
    elif element.tag == "img":
        yield from data_uris.take(element.get("src", ""))[1]


def _holds_data(table: HtmlElement) -> bool:
    """Older sites lay out the whole page in tables."""
    if table.get("role") == "presentation" or table.xpath("boolean(.//table|.//h1|.//h2)"):
        return False
    is_divided = any(len(row) > 1 for row in table.iter("tr"))
    cells = (len(cell.text_content().strip()) for cell in table.iter("td"))
    return is_divided and max(cells, default=0) <= LONGEST_CELL


def _bare(table: HtmlElement) -> HtmlElement:
    """With only the tags that `html_table` knows, which would take any other for text."""
    kept = ("caption", "tr", "td", "th", "br", "p", "div", "li")
    for element in table.iter():
        spans = {key: value for key, value in element.items() if key in ("rowspan", "colspan")}
        element.attrib.clear()
        element.attrib.update({key: str(integer(value.strip(), 1)) for key, value in spans.items()})
        if element is not table and element.tag not in kept:
            element.tag = "span"
    return table
