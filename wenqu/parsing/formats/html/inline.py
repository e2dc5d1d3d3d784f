"""Rewrites a page so that its plain text says what a visitor sees."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from wenqu.parsing.formats.characters import superscript
from wenqu.parsing.formats.latex import formula
from wenqu.parsing.formats.word.equations import escaped
from wenqu.parsing.passage import Formula

# Struck text is among them: quoted without its line, a repealed rule would read as in force.
_UNSEEN = re.compile(
    "head|script|style|noscript|template|svg|iframe|object|select|textarea|dialog"
    "|del|s|strike|rt|rp"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_MATHML = {
    "mfrac": r"\frac{%s}{%s}",
    "msub": "{%s}_{%s}",
    "munder": "{%s}_{%s}",
    "msup": "{%s}^{%s}",
    "mover": "{%s}^{%s}",
    "msubsup": "{%s}_{%s}^{%s}",
    "munderover": "{%s}_{%s}^{%s}",
}
DEEPEST_MATH = 30


def flatten(root: HtmlElement) -> Iterator[Formula]:
    for element in list(root.iterdescendants()):
        if _is_unseen(element) and element.getparent() is not None:
            element.drop_tree()
    for element in list(root.iterdescendants("math")):
        source = element.findtext(".//annotation") or element.get("alttext") or _latex(element)
        yield (found := formula(source.strip()))
        _replace(element, found.text)
    for element in reversed(list(root.iterdescendants())):
        if element.tag == "sup" or _RAISED.search(element.get("style", "")):
            _replace(element, superscript(element.text_content()))


def _is_unseen(element: HtmlElement) -> bool:
    if _UNSEEN.fullmatch(str(element.tag)) or element.get("hidden") not in (None, "until-found"):
        return True
    # KaTeX prints each formula twice, once in MathML.
    is_copy = "katex-html" in element.get("class", "")
    # A whole body is hidden only until a script has run.
    return is_copy or (element.tag != "body" and bool(_HIDDEN.search(element.get("style", ""))))


def _replace(element: HtmlElement, text: str) -> None:
    del element[:]
    element.tag, element.text = "span", text


def _latex(element: HtmlElement, depth: int = 0) -> str:
    if depth > DEEPEST_MATH or not len(element):
        return escaped(element.text_content().strip())
    parts = tuple(_latex(part, depth + 1) for part in element)
    shape = _MATHML.get(str(element.tag), "")
    if shape.count("%s") == len(parts):
        return shape % parts
    if element.tag == "mroot" and len(parts) == 2:
        return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
    return rf"\sqrt{{{''.join(parts)}}}" if element.tag == "msqrt" else "".join(parts)
