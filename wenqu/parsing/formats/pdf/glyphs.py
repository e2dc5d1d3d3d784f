"""The characters of a page, and whether they can be believed."""

from pdfplumber.page import Page as Source

from wenqu.parsing.formats.pdf.geometry import Text

# The tangent of the steepest slope that is still body text; watermarks are steeper.
STEEPEST = 0.1
# How far a typical glyph reaches below the baseline, in ems.
DESCENT = 0.15
_FIRST_CODES = frozenset('!"#$%&')
# Real text never has this share of those signs, with every one of them present.
GARBLED = 0.05


def is_unmapped(source: Source) -> bool:
    """A font with no map to Unicode gives glyph numbers, or numbers its glyphs from "!" upwards."""
    characters = [char["text"] for char in source.chars]
    first = [character for character in characters if character in _FIRST_CODES]
    if len(set(first)) == len(_FIRST_CODES) and len(first) > len(characters) * GARBLED:
        return True
    return 2 * sum(character.startswith("(cid:") for character in characters) > len(characters)


def placed_characters(source: Source) -> list[Text]:
    found = []
    for char in source.chars:
        along, across, *_, baseline = char["matrix"]
        text, size = char["text"], char["size"]
        # "(cid:…)" stands for a glyph that the font gives no character for.
        if abs(across) > abs(along) * STEEPEST or size <= 0 or text.startswith("(cid:"):
            continue
        # Fonts misreport their descent, so only the baseline tells which line a character is on.
        bottom = char["bottom"] + char["y0"] - baseline - source.bbox[1] + size * DESCENT
        # Raised with the text-rise operator, which the matrix leaves out.
        if char["y0"] > baseline:
            bottom -= char["y0"] - baseline + size * DESCENT
        found.append(Text(char["x0"], bottom - size, char["x1"], bottom, text, size))
    return found
