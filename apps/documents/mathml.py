"""LaTeX as MathML, which browsers set without a script."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from wenqu.parsing.formats.latex import LONGEST

# The converter passes on links, styles and markup that a document's author may have put in.
_TAGS = re.compile(
    "math|mrow|mi|mn|mo|mtext|mspace|mfrac|msqrt|mroot|msub|msup|msubsup|munder|mover|munderover"
    "|mtable|mtr|mtd|mstyle|mphantom"
)
_ATTRIBUTES = ("mathvariant", "stretchy", "fence", "form", "accent", "linethickness")
_NUMBER = re.compile(r"\\tag\s*\{([^{}]*)\}")


@lru_cache(maxsize=1024)
def mathml(latex: str) -> SafeString | None:
    """None for what cannot be set, which is then shown as plain text."""
    from latex2mathml.converter import convert_to_element

    if len(latex) > LONGEST or re.search(r"\\(?:def|(?:re)?newcommand|newenvironment)", latex):
        return None
    try:
        source = re.sub(r"(?<!\\)%", r"\\%", _NUMBER.sub(r"\\quad(\\text{\1})", latex))
        markup = _markup(convert_to_element(re.sub(r"(?<!\\)~(?=\s*[\d+-])", r"\\sim ", source)))
    except Exception:  # noqa: BLE001 - each of the library's errors derives from Exception alone
        return None
    # A command that it does not know comes through as it was typed.
    return None if "\\" in markup else mark_safe(markup)


def _markup(element: Element) -> str:
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    kept = "".join(
        f' {key}="{escape(value)}"' for key, value in element.items() if key in _ATTRIBUTES
    )
    inside = escape(unescape(element.text or "")) + "".join(map(_markup, element))
    return f"<{tag}{kept}>{inside}</{tag}>"
