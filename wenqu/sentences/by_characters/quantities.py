"""Each number keeps its unit and its limit: 不超过30日 is neither 30日 nor 不超过30年."""

import re

from wenqu.sentences.by_characters.comparison import Comparison, squeezed

GRADE = r"[a-z]+\d+"


def agree(c: Comparison) -> bool:
    known = list(re.finditer(c.rules["quantity"], c.known))
    said = re.finditer(c.rules["quantity"], c.sentence)
    same = all(any(_same(own, other, c) for other in known) for own in said)
    return same and _has_its_unit(c)


def _same(said: re.Match[str], known: re.Match[str], c: Comparison) -> bool:
    if any(said[part] != known[part] for part in ("number", "before", "after")):
        return False
    if said["unit"] == known["unit"]:
        return True
    # A table has the unit in a header or the caption.
    in_header = c.evidence.passage.is_row and not known["unit"]
    return in_header and any(said["unit"] in label for label in _labels(c, known.start()))


def _has_its_unit(c: Comparison) -> bool:
    answer = c.answer
    # A grade such as C30 ends in a digit, but takes no unit.
    if not c.evidence.passage.is_row or not answer[-1:].isdigit() or re.fullmatch(GRADE, answer):
        return True
    units = (
        found[1] for own in _labels(c, c.span[0]) if (found := re.search(c.rules["unit"], own))
    )
    return answer + next(units, "") in c.sentence


def _labels(c: Comparison, place: int) -> list[str]:
    """The header of the cell at `place`, and the caption unless the header has a unit itself."""
    marks = {k: squeezed(v, c.pack) for k, v in c.pack.rules("answering")["wording"]["row"].items()}
    caption, _, cells = c.text[:place].rpartition(marks["caption"])
    header = cells.rpartition(marks["cell"])[2].rpartition(marks["value"])[0]
    return [header] if re.search(c.rules["unit"], header) else [header, caption]
