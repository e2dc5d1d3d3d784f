"""LaTeX, as converters and OCR leave it, turned into text that people read and type."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean, superscript
from wenqu.parsing.passage import Formula

LONGEST = 2000
DEEPEST = 20
_MATH = re.compile(
    rf"(?P<before> ?)(?:\$\$(?P<display>[^$]{{1,{LONGEST}}})\$\$"
    rf"|(?<!\\)\$(?P<inline>[^$\n]{{1,{LONGEST}}})\$(?!\d)"
    rf"|\\\((?P<bracketed>(?:[^\\\n]|\\[^()\n]){{1,{LONGEST}}})\\\))(?P<after> ?)"
)
_COMMAND = re.compile(r"\\[A-Za-z%]|[_^]")
_PLAIN_MATH = re.compile(r"(?!\s)[A-Za-z\d\s.,+\-*/=<>()\[\]|:~'%\u0370-\u03ff]*[\w)\]|'%=]")
_NUMERATOR = re.compile(r"[\w.]+")
# Anything longer would read as a division followed by a product.
_DENOMINATOR = re.compile(r"[\d.]+|[^\W\d]\d*|[\u3400-\u9fff]+")
_TILDE = re.compile(r"(?<!\\)~(?=\s*([\d+-])?)")
_RAISED = re.compile("\x01([^\x01\x02]*)\x02")
_SCRIPT = re.compile(r"([_^])\s*(\\[A-Za-z]+|[^\s{\\]|(?=\{))")
_LOOKALIKES = str.maketrans("∼⩽⩾∘⋅−", "~≤≥°·-")


def without_latex(text: str, rules: Conventions, escape: Callable[[str], str] = str) -> str:
    """Replaces each formula in a line, leaving sums of money alone."""

    def replacement(found: re.Match[str]) -> str:
        source = found["display"] or found["inline"] or found["bracketed"]
        if found["inline"] and not _is_math(source, rules):
            return found[0]
        # Converters pad a formula with spaces that Chinese print doesn't have.
        start, end = found.span()
        before = "" if rules.unspaced.match(text[start - 1 : start]) else found["before"]
        after = "" if rules.unspaced.match(text[end : end + 1]) else found["after"]
        written = formula_text(source)
        # OCR cuts one unit or range into two formulas.
        is_cut = written.endswith(("/", "~"))
        return before + escape(written) + ("" if is_cut else after)

    return _MATH.sub(replacement, text) if "$" in text or "\\(" in text else text


def formulas_in(text: str, rules: Conventions) -> Iterator[Formula]:
    for found in _MATH.finditer(text):
        source = found["display"] or found["inline"] or found["bracketed"]
        if not found["inline"] or _is_math(source, rules):
            yield formula(" ".join(source.split()))


def formula(source: str) -> Formula:
    return Formula(clean(formula_text(source)), source)


@lru_cache(maxsize=4096)
def formula_text(source: str) -> str:
    if len(source) > LONGEST or _depth(source) > DEEPEST:
        return source
    marked = _SCRIPT.sub(_script_command, re.sub(r"(?<!\\)%", r"\\%", source))
    try:
        text = _TO_TEXT.latex_to_text(_TILDE.sub(_tilde, marked), latex_context=_GRAMMAR)
    except (
        latexwalker.LatexWalkerError,
        RecursionError,
        LookupError,
        TypeError,
        AttributeError,
        ValueError,
    ):
        # The library fails in several ways on a command that lacks its arguments.
        return source
    text = "".join(text.split()).translate(_LOOKALIKES).replace("\x03", " ")
    while _RAISED.search(text):
        text = _RAISED.sub(lambda found: superscript(found[1]), text)
    return text.replace("°C", "℃").strip()


def _is_math(source: str, rules: Conventions) -> bool:
    if _COMMAND.search(source):
        return "\\" in source or not rules.unspaced.search(source)
    return bool(_PLAIN_MATH.fullmatch(source)) and not re.search(r"\s[a-z]{2,}\s", source)


def _depth(source: str) -> int:
    depth = deepest = 0
    for character in source:
        depth += (character == "{") - (character == "}")
        deepest = max(deepest, depth)
    return deepest


def _tilde(found: re.Match[str]) -> str:
    """LaTeX's tie is a space, but before a number its writer meant a range."""
    return r"\sim " if found[1] else " "


def _script_command(found: re.Match[str]) -> str:
    """The library treats ^ and _ as plain characters, so they are rewritten as commands."""
    command = r"\raised" if found[1] == "^" else r"\lowered"
    return f"{command}{{{found[2]}}}" if found[2] else command


def _arguments(node: latexwalker.LatexMacroNode, to_text: latex2text.LatexNodes2Text) -> list[str]:
    return ["".join(to_text.nodelist_to_text([part]).split()) for part in node.nodeargd.argnlist]


def _fraction(node: latexwalker.LatexMacroNode, l2tobj: latex2text.LatexNodes2Text) -> str:
    parts = zip(_arguments(node, l2tobj), (_NUMERATOR, _DENOMINATOR), strict=True)
    return "/".join(part if simple.fullmatch(part) else f"({part})" for part, simple in parts)


def _words(node: latexwalker.LatexMacroNode, l2tobj: latex2text.LatexNodes2Text) -> str:
    return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist)).replace(" ", "\x03")


_GRAMMAR = latexwalker.get_default_latex_context_db()
_GRAMMAR.add_context_category(
    "plain",
    prepend=True,
    macros=[
        *(MacroSpec(name, "{") for name in ("raised", "lowered", "tag", "text")),
        *(MacroSpec(name, "{{") for name in ("dfrac", "tfrac")),
    ],
)
_WORDING = latex2text.get_default_latex_context_db()
_WORDING.add_context_category(
    "plain",
    prepend=True,
    macros=[
        latex2text.MacroTextSpec(name, simplify_repl=wording)
        for name, wording in {
            "raised": lambda node, l2tobj: f"\x01{_arguments(node, l2tobj)[0]}\x02",
            "lowered": lambda node, l2tobj: _arguments(node, l2tobj)[0],
            "tag": "\x03(%s)",
            "text": _words,
            "frac": _fraction,
            "dfrac": _fraction,
            "tfrac": _fraction,
            "geqslant": "≥",
            "leqslant": "≤",
            "prime": "′",
            **dict.fromkeys(("mathbf", "mathit", "mathsf", "boldsymbol"), "%s"),
            **{
                name: name for name in ("ln", "lg", "log", "exp", "max", "min", "sin", "cos", "tan")
            },
        }.items()
    ],
)
_TO_TEXT = latex2text.LatexNodes2Text(latex_context=_WORDING)
