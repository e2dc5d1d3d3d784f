"""Office's equations as LaTeX."""

import re

from wenqu.parsing.formats.word.package import Element, child, name, value
from wenqu.parsing.formats.word.runs import UNSEEN

# Each <name> stands for the part of that name.
_SHAPES = {
    "f": r"\frac{<num>}{<den>}",
    "sSub": "{<e>}_{<sub>}",
    "sSup": "{<e>}^{<sup>}",
    "sSubSup": "{<e>}_{<sub>}^{<sup>}",
    "sPre": "{}_{<sub>}^{<sup>}{<e>}",
    "rad": r"\sqrt[<deg>]{<e>}",
    "nary": "_{<sub>}^{<sup>}{<e>}",
    "bar": r"\overline{<e>}",
    "limLow": r"\underset{<lim>}{<e>}",
    "limUpp": r"\overset{<lim>}{<e>}",
}
_OPERATORS = {"": r"\int", "∫": r"\int", "∑": r"\sum", "∏": r"\prod"}
_ACCENTS = {
    "\u0305": "overline",
    "\u0304": "bar",
    "\u0307": "dot",
    "\u0303": "tilde",
    "\u20d7": "vec",
}


def latex(element: Element | None) -> str:
    return "" if element is None else "".join(map(_part, element))


def escaped(text: str) -> str:
    return re.sub(r"[{}#$%&_^]", r"\\\g<0>", text.replace("\\", "∖"))


def _part(node: Element) -> str:
    tag = name(node)
    if tag == "t":
        return escaped(node.text or "")
    if tag in _SHAPES:
        shape = re.sub(r"<(\w+)>", lambda found: latex(child(node, found[1])), _SHAPES[tag])
        sign = value(node, "naryPr", "chr")
        operator = _OPERATORS.get(sign, escaped(sign)) if tag == "nary" else ""
        return operator + re.sub(r"(?<=sqrt)\[\]|[_^]\{\}", "", shape)
    if tag == "acc":
        return rf"\{_ACCENTS.get(value(node, 'accPr', 'chr'), 'hat')}{{{latex(child(node, 'e'))}}}"
    if tag == "d":
        inside = _bracket(node, "sepChr", "|").join(map(latex, node.iterchildren("{*}e")))
        return (
            rf"\left{_bracket(node, 'begChr', '(')} {inside}\right{_bracket(node, 'endChr', ')')} "
        )
    if tag in ("m", "eqArr"):
        rows = (_row(row) for row in node.iterchildren("{*}mr", "{*}e"))
        return r"\begin{matrix}" + r"\\".join(rows) + r"\end{matrix}"
    return "" if tag in UNSEEN else latex(node)


def _row(row: Element) -> str:
    return "&".join(map(latex, row.iterchildren("{*}e"))) if name(row) == "mr" else latex(row)


def _bracket(node: Element, which: str, usual: str) -> str:
    if child(node, "dPr", which) is None:
        return usual
    return escaped(value(node, "dPr", which)) or "."
