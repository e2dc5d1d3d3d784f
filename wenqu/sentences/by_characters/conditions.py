"""The conditions and exceptions that decide an answer must come with it."""

import re

from wenqu.sentences.by_characters.comparison import Comparison, squeezed
from wenqu.text.terms import words

# A copied stretch this long is no coincidence.
BORROWED = 4


def are_kept(c: Comparison) -> bool:
    needed = _of_row(c) if c.evidence.passage.is_row else _of_prose(c)
    return all(any(map(c.keeps, own)) for own in needed) and not (_borrows(c) or _takes_rival(c))


def _takes_rival(c: Comparison) -> bool:
    """It has words that belong only to a parallel rule with a value of its own."""
    if c.evidence.passage.is_row or not re.search(c.rules["quantity"], c.answer):
        return False
    start = c.text.rfind(c.rules["sentence_end"], 0, c.statement) + 1
    start = max(start, c.text.rfind("\n", 0, c.statement) + 1)
    rival = c.text[start : c.statement]
    if not c.modals(rival) or not c.modals(c.text[c.statement : c.span[1]]):
        return False
    elsewhere = c.known[:start] + c.known[c.statement :]
    beside = c.since("pause", c.sentence, max(0, c.sentence.find(c.answer)))
    return any(
        word in rival and word not in elsewhere for word in words(beside, c.pack) if len(word) > 1
    )


def _borrows(c: Comparison) -> bool:
    """Before its answer, the sentence has the start of another rule."""
    answer_at, asked = c.sentence.find(c.answer), squeezed(c.evidence.question, c.pack)
    earlier = c.text[: c.next_mark("stop", c.span[1]) + 1] + c.known[len(c.text) :]
    clauses = list(c.clauses(0, len(c.text)))

    def is_borrowed(text: str) -> bool:
        if text not in earlier and text not in asked and not c.evidence.passage.is_row:
            return True
        tail = c.since("pause", text, len(text))
        is_cut_off = any(at < len(text) - 3 for at, _ in c.modals(tail))
        is_whole = any(clause.endswith(text[-BORROWED:]) for clause in clauses)
        return is_cut_off and not is_whole and tail not in c.text[slice(*c.clause)]

    before = (r for r in c.runs if r.size >= BORROWED and r.start + r.size <= answer_at)
    return any(is_borrowed(c.sentence[run.start : run.start + run.size]) for run in before)


def _of_prose(c: Comparison) -> list[list[str]]:
    """What leads up to the answer, the rest of its own clause, and the exceptions after it."""
    rules, (start, end), statement, clause = c.rules, c.span, c.statement, c.clause[0]
    lead_in = len(c.text[:statement].rpartition(":\n")[0])
    above = [_bare(own, c) for own in c.clauses(c.quotation[0][0], lead_in)]
    before = [_bare(own, c) for own in c.clauses(statement, clause)]
    needed = [own for own in above + before if re.search(rules["condition"], own)]
    # A statement opens with whom it is for, and a clause with no subject leans on the last.
    leant_on = before[-1:] if re.match(rules["no_subject"], c.text[clause:]) else []
    needed += [own for own in before[:1] + leant_on if not c.modals(own)]
    if re.match(rules["or_else"], c.text[clause:]):
        needed += before[-1:]
    # An item that is one of a rule's conditions means nothing without what they lead to.
    if any(re.search(rules["list_ahead"], own) for own in above[:-1]):
        needed.append(above[-1])
    around = _bare(c.text[clause:start], c), c.text[end : c.clause[1]]
    needed += [own for own in around if len(own) > 3]
    items = [_bare(own, c) for own in c.clauses(c.text.find(":\n"), len(c.text))]
    return [
        items if re.search(rules["list_ahead"], own) else [own]
        for own in needed + _exceptions(c, end) + _fellow_conditions(c)
        if own and not re.search(rules["undeciding"], own)
    ]


def _bare(clause: str, c: Comparison) -> str:
    item = c.pack.rules("answering")["wording"]["item"]
    return re.sub(c.rules["gloss"], "", re.sub(item, "", clause))


def _fellow_conditions(c: Comparison) -> list[str]:
    """Where the answer is one of several conditions, the outcome needs the others too."""
    later = list(c.clauses(c.clause[1], c.next_mark("stop", c.clause[1])))
    said = max((n for n, own in enumerate(later) if c.keeps(own)), default=0)
    return [own for own in later[:said] if re.search(c.rules["condition"], own)]


def _exceptions(c: Comparison, end: int) -> list[str]:
    """Those later in the answer's statement, or at the start of the next."""
    stop = c.next_mark("stop", end)
    later, following = [*c.clauses(end, stop)], c.text[stop + 1 : c.next_mark("stop", stop + 1)]
    if following.startswith(c.rules["but"]):
        later.append(following)
    return [own for own in later if re.search(f"{c.rules['exception']}|^{c.rules['or_else']}", own)]


def _of_row(c: Comparison) -> list[list[str]]:
    """Each level of the answer's header, the cell that names the row, and those asked about."""
    marks, text = c.pack.rules("answering")["wording"]["row"], c.evidence.passage.text
    caption, _, row = text.partition("\n")[0].rpartition(marks["caption"])
    question, place = squeezed(c.evidence.question, c.pack), len(caption) + 1
    needed = []
    for number, cell in enumerate(row.split(marks["cell"])):
        header, _, value = cell.partition(marks["value"])
        value = squeezed(value, c.pack)
        if place <= c.evidence.span[0] < place + len(cell):
            needed += [[level] for level in _levels(header, c)]
        elif value and (number == 0 or (len(value) > 1 and value in question)):
            needed.append([value])
        place += len(cell) + 1
    return needed


def _levels(header: str, c: Comparison) -> list[str]:
    """Without units and symbols, and without a level that only says what the next one is."""
    levels = [re.sub(c.rules["unit"], "", squeezed(own, c.pack)) for own in header.split()]
    if len(levels) > 1 and re.search(c.rules["classifies"], levels[0]):
        return levels[1:]
    return [own for level in levels if len(own := re.sub(c.rules["symbol"], "", level)) > 1]
