"""Examples for the writer, and for the scorer's choice of what to ask about."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.reading.windows import Task
from wenqu.text.normalise import fold, folded_span
from wenqu.text.sentences import sentence_spans
from wenqu.training.corpus import Clause, read_rows
from wenqu.training.examples import Examples
from wenqu.training.labelled import Labelled, Shelf, read_sets

Row = dict[str, Any]

ASKED_FOR = ("fact", "story", "table", "def", "list")


def writing_rows(shelf: Shelf, data: Path, pack: Pack) -> Iterator[Row]:
    """Folded, for a writer that copies."""
    for row in chain(
        _next_sentences(shelf, pack), question_rows(shelf, read_sets(data, "open", pack))
    ):
        folded = {part: fold(row[part], pack) for part in ("context", "text", "target")}
        yield row | folded | {"span": folded_span(row["text"], row["span"], pack)}


def question_rows(shelf: Shelf, open_questions: Iterable[Labelled]) -> Iterator[Row]:
    for q in shelf.questions:
        if q.span and q.kind in ASKED_FOR:
            yield _row("domain", Style.FORMAL, q.clause, q.span, q.formal)
            # A story invents its details, which a writer must not learn to do.
            if q.chat and q.kind != "story":
                yield _row("domain", Style.CHAT, q.clause, q.span, q.chat)
    for q in open_questions:
        if q.span:
            yield _row("open", Style.FORMAL, q.clause, q.span, q.formal)


def _next_sentences(shelf: Shelf, pack: Pack) -> Iterator[Row]:
    for clause in shelf.clauses:
        sentences = [clause.text[a:b] for a, b in sentence_spans(clause.text, pack)]
        for first, second in pairwise(sentences):
            yield _row("pretrain", Style.NEXT_SENTENCE, Clause(clause.title, first), (0, 0), second)


def _row(name: str, style: Style, clause: Clause, span: tuple[int, int], target: str) -> Row:
    given = {"context": clause.title, "text": clause.text, "span": span}
    return {"set": name, "style": style, **given, "target": target}


def add_proposing(examples: Examples, shelf: Shelf, data: Path, pack: Pack) -> None:
    for q in shelf.questions + random.sample(read_sets(data, "open", pack), 1500):
        if q.span and q.kind in ASKED_FOR:
            examples.add(Task.PROPOSE, "", q.clause, (), q.span, q.kind)
    names = pack.rules("training")["sets"]["boilerplate"]
    for row in [row for name in names for row in read_rows(data / f"{name}.jsonl.gz")] * 4:
        examples.add(Task.PROPOSE, "", None, [Clause(row["title"], row["context"])])
