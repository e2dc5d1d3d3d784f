"""The conditions and exceptions that decide an answer must come with it."""

import re

from wenqu.sentences.comparison import Comparison, squeezed


def are_kept(c: Comparison) -> bool:
    needed = _of_row(c) if c.evidence.passage.is_row else _of_prose(c)
    return all(any(map(c.keeps, alternatives)) for alternatives in needed)


def _of_prose(c: Comparison) -> list[list[str]]:
    rules, (start, end) = c.rules, c.span
    statement = start - len(c.since("stop", c.text, start))
    subject = c.since("pause", c.text, start)
    lead_in = c.text[:statement].rpartition(":\n")[0]
    is_item = lead_in and c.quotation[0][0] < len(lead_in)
    before = [*c.clauses(statement, start - len(subject))]
    if is_item:
        before += c.clauses(c.quotation[0][0], len(lead_in))
    conditions = [own for own in before if re.search(rules["condition"], own)]
    items = c.text.partition(":\n")[2].split("\n")
    needed = [
        items if re.search(rules["list_ahead"], own) else [own]
        for own in conditions
        if not re.search(rules["pointer"], own)
    ]
    subject = re.sub(c.pack.rules("answering")["clauses"]["number_at_start"], "", subject)
    subject = re.sub(c.pack.rules("answering")["wording"]["item"], "", subject)
    if len(subject) > 3:
        needed.append([subject])
    return needed + [[own] for own in _exceptions(c, end)]


def _exceptions(c: Comparison, end: int) -> list[str]:
    """Those later in the answer's statement, or at the start of the next."""
    stop = c.pack.rules("sentences")["stop"]
    rest, following = [*re.split(f"{stop}|\n", c.text[end:], maxsplit=2), ""][:2]
    later = [*c.clauses(end, end + len(rest))]
    if following.startswith(c.rules["but"]):
        later.append(following)
    return [own for own in later if re.search(c.rules["exception"], own)]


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
            levels = (re.sub(r"[ -~]", "", squeezed(own, c.pack)) for own in header.split())
            needed += [[level] for level in levels if len(level) > 1]
        elif value and (number == 0 or (len(value) > 1 and value in question)):
            needed.append([value])
        place += len(cell) + 1
    return needed
