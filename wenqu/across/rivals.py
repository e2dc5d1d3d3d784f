"""Rows of a table, and entries made from them, differ by a word that a vector hardly notices."""

import re
from collections.abc import Iterable, Sequence

from wenqu.across.glossary import Gloss
from wenqu.answering.library import Entry, Source
from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.overlap import share_in
from wenqu.text.phrases import holds

# The share of one entry's question that is in another's, if the two may be taken for each other.
ALIKE = 0.6


def other_rows(row: Source, found: Sequence[Source]) -> list[str]:
    """The rows of its table that say something else. A passage that is no row has none."""

    def table(source: Source) -> tuple[object, ...]:
        passage = source.passage
        return source.document, passage.is_row, passage.heading, passage.clause

    texts = (source.passage.text for source in found if table(source) == table(row))
    return [text for text in texts if text != row.passage.text] if row.passage.is_row else []


def like_questions(entry: Entry, found: Iterable[Entry], pack: Pack) -> list[str]:
    """Those that are worded much like its own, and answered otherwise."""
    own, others = fold(entry.question, pack), (e for e in found if e.answer != entry.answer)
    return [e.question for e in others if share_in(own, fold(e.question, pack), pack) >= ALIKE]


def is_singled_out(text: str, rivals: Sequence[str], gloss: Gloss, pack: Pack, asker: Pack) -> bool:
    """The text has every asked word that a rival has, and one more.

    That one is no bare number, which may as well be a row's value or the end of its range. Nor
    does a question with a denial single anything out: it names what it does not mean.
    """
    if rivals and re.search(asker.rules("matching")["negation"], fold(gloss.question, asker)):
        return False
    own = held(gloss, text, pack)
    return all(
        other < own and any(re.search(r"[^\d.,]", senses[0]) for senses in own - other)
        for other in (held(gloss, rival, pack) for rival in rivals)
    )


def held(gloss: Gloss, text: str, pack: Pack) -> set[tuple[str, ...]]:
    """The question's words, each as its senses, of which the text has one."""
    folded = fold(text, pack)
    both = f"{folded}\n{fold_numbers(folded, pack)}"
    return {tuple(own) for own in gloss.senses if any(_has(both, sense, pack) for sense in own)}


def _has(text: str, sense: str, pack: Pack) -> bool:
    """C30 has no C3, and 12.5 no 2."""
    whole = (
        r"(?<![\d.])" * sense[0].isdigit() + re.escape(sense) + r"(?!\.?\d)" * sense[-1].isdigit()
    )
    return holds(text, sense, pack) and bool(re.search(whole, text))
