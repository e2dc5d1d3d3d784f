"""What a file holds, and what a triple's texts may be."""

import re
from dataclasses import dataclass, field

from wenqu.graph.names import members
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

MAX_SUBJECT = 200
MAX_RELATION = 80
MAX_OBJECT = 2000
# Databases index no longer text, so a longer list is kept as one triple for each member.
MAX_INDEXED = 300
UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """On one line, without what a database or a spreadsheet cannot hold."""
    return " ".join(UNPRINTABLE.sub("", text).split())


@dataclass
class Batch:
    """`refused` has a place and a reason: incomplete, too_long, ragged, formula, no_headers or
    unnamed."""

    pack: Pack
    triples: dict[Triple, None] = field(default_factory=dict)
    refused: list[tuple[str, str]] = field(default_factory=list)
    # The places of the rows that gave a triple.
    rows: set[str] = field(default_factory=set)

    def add(self, place: str, subject: str, relation: str, value: str) -> None:
        lines = [line for line in value.splitlines() if line.strip()]
        is_list = len(lines) > 1 and len(members(value, self.pack)) > 1
        subject, relation = tidy(subject), tidy(relation)
        split = is_list or len(value) > MAX_INDEXED
        values = [tidy(each) for each in (members(value, self.pack) if split else [value])]
        if not (subject and relation and all(values)):
            self.refuse(place, "incomplete")
        elif (
            len(subject) > MAX_SUBJECT
            or len(relation) > MAX_RELATION
            or max(map(len, values)) > MAX_OBJECT
        ):
            self.refuse(place, "too_long")
        else:
            self.triples |= dict.fromkeys(Triple(subject, relation, each) for each in values)
            self.rows.add(place)

    def refuse(self, place: str, reason: str) -> None:
        if self.refused[-1:] != [(place, reason)]:
            self.refused.append((place, reason))
