"""How much of a passage to quote so that the answer in it makes sense alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wenqu.answering.library import Span
from wenqu.packs import Pack
from wenqu.parsing.passage import INDENT, Passage
from wenqu.text.normalise import fold
from wenqu.text.overlap import in_common
from wenqu.text.phrases import scaled
from wenqu.text.sentences import sentence_spans, trim

# Characters that a reader takes in at a glance, by what was asked for.
LONGEST = {"def": 240, "list": 780}
USUALLY = 150


def quoted(question: str, passage: Passage, span: Span, kind: str, pack: Pack) -> list[Span]:
    """Parts of the passage's text, in order. Together they hold all of `span`."""
    text = passage.text
    if passage.is_row:
        return _row(question, text, span, pack)
    rules = pack.rules("answering")
    number = re.match(rules["clauses"]["number_at_start"], text)
    body = min(number.end() if number else 0, span[0])
    sentences = [(max(a, body), b) for a, b in sentence_spans(text, pack) if b > body]
    touched = [n for n, (a, b) in enumerate(sentences) if a < span[1] and b > span[0]]
    if not touched:
        return [span]
    if touched[0] and re.match(rules["wording"]["leans_back"], text[sentences[touched[0]][0] :]):
        touched.insert(0, touched[0] - 1)
    lead = _lead_in(text, sentences, touched[0], pack)
    last = _last_item(text, sentences, touched[-1], touched[0] if lead is None else lead, pack)
    whole = (sentences[touched[0] if lead is None else lead][0], sentences[last][1])
    is_list = kind == "list" or bool(re.search(rules["wording"]["lead_in"], text[slice(*span)]))
    if lead is not None and re.search(rules["wording"]["asks_list"], fold(question, pack)):
        is_list = True
    own = (sentences[touched[0]][0], sentences[touched[-1]][1])
    mark = re.match(rules["wording"]["lone_item"], text[own[0] :]) if len(touched) == 1 else None
    alone = (min(own[0] + mark.end(), span[0]), own[1]) if mark else own
    if is_list and _length([whole]) <= scaled(LONGEST["list"], pack):
        return [alone if whole == own else whole]
    limit = scaled(LONGEST.get(kind, USUALLY), pack)
    if lead is None and re.search(rules["wording"]["lead_in"], text[slice(*own)]):
        if _length([whole]) <= limit:
            return [whole]
        lead_in = _cut(text, own, span, limit, pack)
        items = sentences[touched[-1] + 1 : last + 1]
        item = max(items, key=lambda i: _in_common(question, text[slice(*i)], pack), default=None)
        is_asked = item and scaled(_in_common(question, text[slice(*item)], pack), pack) > 1
        return (
            [lead_in, item]
            if item and is_asked and _length([lead_in, item]) <= limit
            else [lead_in]
        )
    if lead is not None and _length([sentences[lead], own]) <= limit:
        return [sentences[lead], own]
    return [_cut(text, alone, span, limit, pack)]


def joined(text: str, spans: Sequence[Span], pack: Pack) -> str:
    """An ellipsis marks what was left out between two parts."""
    gap = pack.rules("answering")["wording"]["ellipsis"]
    between = [text[a[1] : b[0]] for a, b in pairwise(spans)]
    gaps = ["", *(gap if skipped.strip() else skipped[:1] for skipped in between)]
    pieces = (text[a:b] for a, b in spans)
    # An ellipsis that is set off by spaces brings its own.
    return "".join(
        before + (piece.lstrip() if before.endswith(" ") else piece)
        for before, piece in zip(gaps, pieces, strict=True)
    )


def _lead_in(text: str, sentences: Sequence[Span], number: int, pack: Pack) -> int | None:
    """The sentence that introduces the list which this one is in, or the term that it defines."""
    rules = pack.rules("answering")["wording"]
    pattern = rules["lead_in"]
    if depth := _depth(text, sentences[number]):
        return next((n for n in range(number)[::-1] if _depth(text, sentences[n]) < depth), None)
    if number == 1 and re.fullmatch(rules["term"], text[slice(*sentences[0])]):
        return 0
    for earlier in range(number - 1, -1, -1):
        if not _in_item(text, sentences[earlier + 1], pack):
            return None
        # An item that leads in to items of its own is no lead-in for the next of its rank.
        is_sibling = _marker(text, sentences[earlier], pack) == _marker(
            text, sentences[number], pack
        )
        is_past = is_sibling and (earlier or _outranks(text, sentences, earlier, pack))
        if re.search(pattern, text[slice(*sentences[earlier])]) and not is_past:
            return earlier
    return None


def _mark(text: str, sentence: Span, pack: Pack) -> str:
    """What marks the item that the sentence is in."""
    line = text.rfind("\n", 0, sentence[0]) + 1
    found = re.match(pack.rules("answering")["wording"]["item"], text[line:])
    return found[0] if found else ""


def _marker(text: str, sentence: Span, pack: Pack) -> str:
    """Its mark without the number."""
    marker = _mark(text, sentence, pack)
    for pattern, form in pack.rules("answering")["wording"]["marker_forms"]:
        marker = re.sub(pattern, form, marker)
    return marker


def _outranks(text: str, sentences: Sequence[Span], number: int, pack: Pack) -> bool:
    """Whether this is an item that leads in to items of another rank."""
    is_lead_in = re.search(
        pack.rules("answering")["wording"]["lead_in"], text[slice(*sentences[number])]
    )
    own, *next_ = (_marker(text, sentence, pack) for sentence in sentences[number : number + 2])
    return bool(is_lead_in and own and next_ != [own])


def _last_item(text: str, sentences: Sequence[Span], number: int, lead: int, pack: Pack) -> int:
    """A list inside an item ends at the next item, unless that speaks of this one."""
    is_inner, rank = _outranks(text, sentences, lead, pack), _marker(text, sentences[lead], pack)
    name = _mark(text, sentences[lead], pack)
    for sentence in sentences[number + 1 :]:
        is_next = is_inner and _marker(text, sentence, pack) == rank
        is_apart = is_next and name not in text[slice(*sentence)].removeprefix(name)
        if is_apart or not _in_item(text, sentence, pack):
            break
        number += 1
    return number


def _in_item(text: str, sentence: Span, pack: Pack) -> bool:
    is_marked = "\n" in text[: sentence[0]] and _mark(text, sentence, pack)
    return bool(is_marked or _depth(text, sentence))


def _depth(text: str, sentence: Span) -> int:
    """How many bullets the sentence stands under."""
    before = text[text.rfind("\n", 0, sentence[0]) + 1 : sentence[0]]
    return len(before) - len(before.lstrip(INDENT))


def _cut(text: str, outer: Span, span: Span, limit: int, pack: Pack) -> Span:
    """Cuts at the longest pauses that make it fit. Conditions come first, so the start is kept."""
    for pause in pack.rules("answering")["wording"]["pauses"]:
        if _length([outer]) <= limit:
            break
        cuts = [found.end() for found in re.compile(pause).finditer(text, *outer)]
        starts = [outer[0], *(cut for cut in cuts if cut <= span[0])]
        ends = [*(cut for cut in cuts if cut >= span[1]), outer[1]]
        start = next((a for a in starts if ends[0] - a <= limit), starts[-1])
        outer = start, max((b for b in ends if b - start <= limit), default=ends[0])
    return trim(text, outer)


def _row(question: str, text: str, span: Span, pack: Pack) -> list[Span]:
    """The caption, the answer's cell, and as many others as fit: first those that name the row."""
    marks = pack.rules("answering")["wording"]["row"]
    ends = [found.end() for found in re.finditer(f"[{marks['caption']}\n]|{marks['cell']}", text)]
    cells = [(a, b) for a, b in pairwise([0, *ends, len(text)]) if a < b]

    def need(cell: Span) -> tuple[bool, int]:
        value = text[slice(*cell)].rpartition(marks["value"])[2]
        return cell[0] > 0, -_in_common(question, value, pack)

    kept = [(a, b) for a, b in cells if a < span[1] and b > span[0]]
    for cell in sorted(cells, key=need):
        if cell not in kept and _length([*kept, cell]) + len(kept) <= scaled(USUALLY, pack):
            kept.append(cell)
    return sorted(kept)


def _in_common(question: str, text: str, pack: Pack) -> int:
    return in_common(fold(question, pack), fold(text, pack), pack)


def _length(spans: Sequence[Span]) -> int:
    return sum(end - start for start, end in spans)
