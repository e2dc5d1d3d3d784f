"""A web page: its main content, without the site around it."""

import re
from collections.abc import Iterator

from lxml import etree, html

from wenqu.parsing.blocks import Found, Paragraph
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.html.content import main_content
from wenqu.parsing.formats.html.flow import flow
from wenqu.parsing.formats.html.inline import flatten
from wenqu.parsing.formats.latex import formulas_in
from wenqu.parsing.formats.lines import decode

# What follows is the site's name.
_TITLE_END = re.compile(r"\s[-–—]\s|[_|｜]|(?<=[^\x00-\x7f])-+(?=[^\x00-\x7f])")
# Word's "Save as Web Page" wraps each automatic number in these.
_CONDITIONAL = re.compile(r"<!\[(?:if [^\]]*|endif)\]>")
# The library parses these, but then refuses to move text that has them.
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[12]?\d|3[01]|6553[45])(?!\d)|x0*(?:1?[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    return parse_text(decode(data, rules), rules)


def parse_text(text: str, rules: Conventions) -> Iterator[Found]:
    root = _tree(_CONTROL.sub(" ", _CONDITIONAL.sub("", text)))
    if root is None:
        return
    title = _TITLE_END.split(clean(" ".join((root.findtext(".//title") or "").split())))[0].strip()
    yield from flatten(root)
    content = main_content(root)
    found = list(flow(content, rules))
    lines = [item for item in found if isinstance(item, Paragraph)]
    if (
        title
        and lines
        and not any(line.level == 1 and not rules.is_numbered(line.text) for line in lines)
    ):
        yield Paragraph(title, is_title=True)
        found = [item for item in found if not (isinstance(item, Paragraph) and item.text == title)]
    yield from found
    yield from formulas_in(content.text_content(), rules)


def _tree(text: str) -> html.HtmlElement | None:
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(text.encode(errors="ignore"), parser)
    # Past its limit on depth, the library drops the rest of the page and only logs it.
    if (
        any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log)
        and root is not None
    ):
        raise UnreadableFile("too_complex", "The page is nested too deeply. Save it as a PDF.")
    return root
