"""A figure in a table means little without its row's unit or remark: £9 for a book of ten."""

import re
from dataclasses import replace

from wenqu.answering.reply import Part
from wenqu.packs import Pack
from wenqu.sentences.evidence import Evidence
from wenqu.sentences.generator import Sentence
from wenqu.text.normalise import fold
from wenqu.text.phrases import holds

STOPS = ".。"


def qualified(sentence: Sentence, evidence: Evidence, pack: Pack) -> Sentence:
    """With what it left unsaid of such cells in brackets, before its full stop."""
    said, rules = fold(sentence.text, pack), pack.rules("sentences")["qualifiers"]
    unsaid = [v for v in _qualifiers(evidence, pack) if not holds(said, fold(v, pack), pack)]
    if not unsaid:
        return sentence
    *parts, last = sentence.parts
    opening, between, closing = rules["brackets"]
    body = last.text.rstrip(STOPS)
    parts += [
        replace(last, text=body),
        Part(opening, "vocabulary"),
        Part(between.join(unsaid), "passage"),
        Part(closing + last.text[len(body) :], "vocabulary"),
    ]
    return replace(sentence, parts=tuple(part for part in parts if part.text))


def _qualifiers(evidence: Evidence, pack: Pack) -> list[str]:
    if not evidence.passage.is_row or not re.search(r"\d", evidence.answer):
        return []
    marks, rules = pack.rules("answering")["wording"]["row"], pack.rules("sentences")["qualifiers"]
    row = evidence.passage.text.partition("\n")[0].rpartition(marks["caption"])[2]
    # A remark may have the mark between cells in it, but a header follows only a real one.
    cells = re.split(f"{marks['cell']}(?=[^{marks['cell']}]*{marks['value']})", row)
    halves = (cell.strip().partition(marks["value"]) for cell in cells)
    return [
        value.rstrip(STOPS)
        for header, _, value in halves
        if re.fullmatch(rules["header"], fold(header, pack))
        and not re.fullmatch(rules["empty"], fold(value, pack))
    ]
