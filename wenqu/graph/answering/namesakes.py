"""Choosing among things of the same name, or asking which is meant."""

import re
from collections.abc import Sequence

from wenqu.answering.reply import Outcome, Part, Reply
from wenqu.graph.answering.entities import Entity
from wenqu.graph.answering.linking import Mention
from wenqu.graph.answering.typed import Typed
from wenqu.graph.names import spelling
from wenqu.text.normalise import fold, original_span
from wenqu.text.phrases import holds
from wenqu.text.terms import words


def meant(entities: Sequence[Entity], mention: Mention, typed: Typed) -> list[Entity]:
    """The one named in full, else those whose sense the question has (作家李明), else all."""
    start, end = mention.span
    given = spelling(typed.folded[start:end], typed.pack)
    after = re.match(typed.pack.rules("graph_answering")["names"]["apposition"], typed.folded[end:])
    around = typed.folded[:start] + (after[0] if after else "")
    named = [entity for entity in entities if spelling(entity.label, typed.pack) == given]
    shared = [
        sum(holds(around, w, typed.pack) for w in _sense_words(e.label, typed)) for e in entities
    ]
    if max(shared):
        return [e for e, count in zip(entities, shared, strict=True) if count == max(shared)]
    return named or list(entities)


def ask_which(labels: Sequence[str], mention: Mention, typed: Typed, confidence: float) -> Reply:
    start, end = original_span(typed.question, mention.span, typed.pack)
    form = typed.pack.rules("graph_answering")["wording"]["clarify"]
    return Reply(
        Outcome.CLARIFY,
        (Part(form.format(name=typed.question[start:end]), "vocabulary"),),
        confidence=confidence,
        suggestions=tuple(typed.question[:start] + each + typed.question[end:] for each in labels),
    )


def _sense_words(label: str, typed: Typed) -> set[str]:
    sense = re.search(typed.pack.rules("graph_answering")["names"]["sense"], label)
    found = words(fold(sense[1], typed.pack), typed.pack) if sense else []
    return {word for word in found if len(word) > 1}
