"""What was denied stays denied, and must, should and may each stay on their own words."""

import re
from collections.abc import Iterator

from wenqu.sentences.alignment import Run
from wenqu.sentences.by_characters.comparison import Comparison


def negations_agree(c: Comparison) -> bool:
    pattern = c.rules["negation"]
    if any(own not in c.known for own in re.findall(pattern, c.sentence)):
        return False
    if any(own not in c.sentence for own in re.findall(pattern, _deciding(c))):
        return False

    def denials(text: str, place: int) -> set[str]:
        before = re.split(c.rules["alternative"], c.since("pause", text, place))[-1]
        return set(re.findall(pattern, before + text[place]))

    def fits(run: Run, place: int) -> bool:
        """A denial may stand further off in the sentence, but not directly on other words."""
        own, just_before = (
            denials(c.known, place),
            c.sentence[max(0, run.start - 1) : run.start + 1],
        )
        added = re.fullmatch(pattern, just_before) and just_before not in own
        return not added and all(denial in c.sentence for denial in own)

    return all(any(fits(run, place) for place in places) for run, places in _copied(c))


def modals_agree(c: Comparison) -> bool:
    said = {line for _, line in c.modals(c.sentence)}
    if not {line for _, line in c.modals(_deciding(c))} <= said <= {n for _, n in c.modals(c.text)}:
        return False

    # An item with no modal of its own has its lead-in's, unless that only says to follow the items.
    inherits = not c.modals(c.text[c.statement : c.clause[1]]) and c.quotation[0][0] < c.statement
    inherits = inherits and not re.search(c.rules["conforms"], c.text[: c.statement])
    inherited = _of_lead_in(c, c.statement) if inherits else None
    return inherited in (None, *said) and _stay_in_place(c, said)


def _stay_in_place(c: Comparison, said: set[int]) -> bool:
    def governing(mark: str, text: str, place: int) -> int | None:
        start = place - len(c.since(mark, text, place))
        return next((n for at, n in reversed(c.modals(text)) if start <= at <= place), None)

    def fits(run: Run, place: int) -> bool:
        own, given = governing("pause", c.known, place), governing("pause", c.sentence, run.start)
        if own:
            return given == own or (not given and own in said and not _in_answer(c, run, place))
        earlier = governing("stop", c.known, place) or _of_lead_in(c, place)
        clause = c.since("pause", c.known, place) + c.known[place:]
        if earlier and re.match(c.rules["continues"], clause):
            return earlier in said and given in (None, earlier)
        # Words that stood before a modal in their clause may move behind it.
        later = next(c.clauses(place, len(c.text)), "")
        if given in (None, earlier, *(line for _, line in c.modals(later)[:1])):
            return True
        # And the answer's modal may be hoisted over words from elsewhere.
        return not _in_answer(c, run, place) and given == governing("pause", c.text, c.span[0])

    return all(any(fits(run, place) for place in places) for run, places in _copied(c))


def _deciding(c: Comparison) -> str:
    """The answer, with the modal or denial that stands right before it."""
    start, end = c.span
    return c.text[start - min(2, len(c.since("pause", c.text, start))) : end]


def _of_lead_in(c: Comparison, place: int) -> int | None:
    lead_in = c.text[:place].rpartition(":\n")[0]
    modals = c.modals(c.since("stop", lead_in, len(lead_in)))
    return modals[-1][1] if modals else None


def _in_answer(c: Comparison, run: Run, place: int) -> bool:
    return place < c.span[1] and place + run.size > c.span[0]


def _copied(c: Comparison) -> Iterator[tuple[Run, list[int]]]:
    """Each copied stretch, and the places that it may be from. The answer has only its own."""
    for whole in c.runs:
        text = c.sentence[whole.start : whole.start + whole.size]
        # A stretch that begins on a pause belongs to the clause after it.
        skipped = len(text) - len(text := re.sub(r"^\W+", "", text))
        if len(text) > 1:
            run = Run(whole.start + skipped, len(text), None)
            places = [found.start() for found in re.finditer(re.escape(text), c.known)]
            is_answer = c.answer in text
            yield run, [p for p in places if is_answer and _in_answer(c, run, p)] or places
