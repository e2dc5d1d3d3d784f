"""The text of one paragraph as it reads with all tracked changes accepted."""

from collections.abc import Iterator
from itertools import groupby

from wenqu.parsing.formats.characters import superscript
from wenqu.parsing.formats.word.package import Element, attribute, child, name, value

# Fallback repeats a text box for old readers; rt is the reading printed above a character.
UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"})
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Signs inserted from the Symbol font, by their code in it.
_SYMBOLS = dict(
    zip(
        "A3 B3 B1 B4 B8 B0 B9 BB D7 3C 3E 2D 44 46 57 61 62 64 65 66 67 6C 6D 70 72 73".split(),  # noqa: SIM905
        "≤≥±×÷°≠≈·<>-ΔΦΩαβδεφγλμπρσ",
        strict=True,
    )
)

_Span = tuple[str, bool]


def paragraph_text(paragraph: Element) -> str:
    # Word splits one superscript over several runs at will.
    runs = groupby(_spans(paragraph, raised=False), lambda span: span[1])
    joined = (("".join(text for text, _ in spans), raised) for raised, spans in runs)
    return "".join(superscript(text) if raised else text for text, raised in joined)


def text_boxes(element: Element) -> Iterator[Element]:
    return _seen(element, "txbxContent")


def note_references(element: Element) -> Iterator[Element]:
    return _seen(element, "footnoteReference", "endnoteReference")


def equations(element: Element) -> Iterator[Element]:
    return _seen(element, "oMath")


def pictures(element: Element) -> Iterator[Element]:
    return _seen(element, "blipFill", "imagedata")


def _seen(element: Element, *tags: str) -> Iterator[Element]:
    for node in element:
        if name(node) in tags:
            yield node
        elif len(node) and name(node) not in UNSEEN and name(node) != "txbxContent":
            yield from _seen(node, *tags)


def _spans(element: Element, raised: bool) -> Iterator[_Span]:
    for node in element:
        tag = name(node)
        if tag == "t":
            yield node.text or "", raised
        elif tag in _MARKS:
            yield _MARKS[tag], False
        elif tag == "sym" and attribute(node, "font") == "Symbol":
            yield _SYMBOLS.get(attribute(node, "char")[-2:].upper(), ""), raised
        elif tag == "r":
            if not _is_hidden(node):
                yield from _spans(node, raised or value(node, "rPr", "vertAlign") == "superscript")
        elif tag == "f":
            yield "/".join(_operand(child(node, part)) for part in ("num", "den")), raised
        elif tag == "rad":
            degree = child(node, "deg")
            root = "" if degree is None else superscript(paragraph_text(degree))
            yield f"{root}√{_operand(child(node, 'e'))}", raised
        elif tag == "naryPr":
            yield value(node, "chr") or "∫", raised
        elif tag == "d":
            yield f"({','.join(map(paragraph_text, node.iterchildren('{*}e')))})", raised
        elif tag not in UNSEEN and tag != "txbxContent":
            yield from _spans(node, raised or tag == "sup")


def _is_hidden(run: Element) -> bool:
    """Struck text counts too: quoted without its line, a repealed rule would read as in force."""
    marks = (child(run, "rPr", mark) for mark in ("vanish", "strike", "dstrike"))
    return any(m is not None and attribute(m, "val") not in ("0", "false", "off") for m in marks)


def _operand(element: Element | None) -> str:
    text = "" if element is None else paragraph_text(element)
    return text if text.isalnum() else f"({text})"
