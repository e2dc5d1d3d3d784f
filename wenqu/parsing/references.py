"""Where a passage mentions a table, a figure or a clause, and which passages are meant."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.passage import Passage

Kind = Literal["table", "figure", "clause"]
_KINDS: dict[str | None, Kind] = {"table": "table", "figure": "figure"}
_SPELLING = str.maketrans("．—–", ".--")
# How far back the name of another document is looked for.
REACH = 100


@dataclass(frozen=True)
class Reference:
    span: tuple[int, int]
    kind: Kind
    label: str
    # The title of the document that it is in, if that is another.
    title: str = ""

    def means(self, passage: Passage, rules: Conventions) -> bool:
        if self.kind == "clause":
            return not passage.is_row and passage.clause == self.label
        return self.label in _captions(passage, rules)


def anchor(passage: Passage, rules: Conventions) -> str:
    """The label of the table that it is a row of, or of the first figure that it shows."""
    return next(_captions(passage, rules), "")


def _captions(passage: Passage, rules: Conventions) -> Iterator[str]:
    if passage.is_row:
        found = [rules.caption.match(passage.text)]
    else:
        found = [rules.figure_caption.match(line) for line in passage.text.split("\n")]
    return (_spelled(caption["label"], rules) for caption in found if caption)


def references(passage: Passage, rules: Conventions) -> Iterator[Reference]:
    """Not its own number or caption, nor what is in another document that it does not name."""
    text = passage.text
    title: str | None = ""
    end = 0
    for found in rules.reference.finditer(text):
        start, label = found.start(), _spelled(found[found.lastgroup or 0], rules)
        if not (end and rules.joins_references.fullmatch(text, end, start)):
            cited = rules.cited_document.search(text, max(0, start - REACH), start)
            cited = cited or rules.cited_after.match(text, found.end())
            title = cited["title"] if cited else ""
        end = found.end()
        reference = Reference(
            found.span(), _KINDS.get(found.lastgroup, "clause"), label, title or ""
        )
        if title or (title is not None and not reference.means(passage, rules)):
            yield reference


def _spelled(label: str, rules: Conventions) -> str:
    return rules.label(label).translate(_SPELLING)
