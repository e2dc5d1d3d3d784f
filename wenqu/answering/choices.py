"""What an answer depends on that the asker left out, as questions to ask instead."""

import re
from collections.abc import Sequence

from wenqu.answering.candidates import Candidate
from wenqu.answering.confidence import agree
from wenqu.answering.scope import Scope, home_of
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.overlap import share_in
from wenqu.text.phrases import scaled
from wenqu.text.sentences import statement_before

MOST = 6
LONGEST = 20


def choices(question: str, ranked: Sequence[Candidate], scope: Scope, pack: Pack) -> list[str]:
    folded = fold(question, pack)
    found = _classes(folded, ranked, pack) or _rows(folded, ranked, pack)
    found = found or _places(ranked, scope, pack)
    form = pack.rules("conversation")["choices"]["question"]
    return [form.format(choice=c, question=question) for c in list(dict.fromkeys(found))[:MOST]]


def _places(ranked: Sequence[Candidate], scope: Scope, pack: Pack) -> list[str]:
    answering = [candidate for candidate in ranked if candidate.odds > 0]
    if scope.named or all(agree(ranked[0], other, pack) for other in answering):
        return []
    homes = [home_of(candidate.source.document, pack) for candidate in answering]
    return [home.title() for home in homes if home] if len(set(homes)) > 1 else []


def _classes(folded: str, ranked: Sequence[Candidate], pack: Pack) -> list[str]:
    """The answer's statement is about one class, and its clause has rules for others."""
    best = ranked[0]
    own = statement_before(best.source.passage.text, best.reading.span[0], pack)
    clause = fold("\n".join(other.source.passage.text for other in _of_its_clause(ranked)), pack)
    for kind in pack.rules("conversation")["choices"]["classes"]:
        named, found = set(re.findall(kind, own)), re.findall(kind, clause)
        if named and set(found) - named and not re.search(kind, folded):
            return [name.title() for name in found]
    return []


def _rows(folded: str, ranked: Sequence[Candidate], pack: Pack) -> list[str]:
    """Other rows of the table answer too, and the question names none of them."""
    marks = pack.rules("answering")["wording"]["row"]
    rows = [c for c in _of_its_clause(ranked) if c.source.passage.is_row and c.odds > 0]
    cells = (c.source.passage.text.partition(marks["cell"])[0] for c in rows)
    names = [cell.rpartition(marks["value"])[2] for cell in cells]
    if len(set(names)) < 2 or ranked[0] not in rows or max(map(len, names)) > scaled(LONGEST, pack):
        return []
    return [] if share_in(fold(names[0], pack), folded, pack) else names


def _of_its_clause(ranked: Sequence[Candidate]) -> list[Candidate]:
    best = ranked[0].source
    return [
        other
        for other in ranked
        if other.source.document == best.document
        and (other.source.passage.clause, other.source.passage.heading)
        == (best.passage.clause, best.passage.heading)
    ]
