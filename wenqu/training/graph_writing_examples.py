"""Examples for the writer: templates, paraphrases of atomic subgraphs, and questions from forms."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wenqu.graph.asking.form import Edge, Form, Node, Unknown, atoms, one_hop
from wenqu.graph.asking.names import relation_name
from wenqu.graph.asking.prompt import (
    Paraphrase,
    paraphrase_prompt,
    question_prompt,
)
from wenqu.graph.words import inflected
from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.questions.writer import Prompt
from wenqu.text.normalise import fold, folded_span
from wenqu.training.graph_labels import GraphLabels, shapes_of
from wenqu.training.graph_listings import as_query, listed_questions, says_all, typed
from wenqu.training.graph_paraphrases import Phrasebook, distant, extracted, labelled, restated
from wenqu.training.graph_questions import query_questions, slotted, triple_questions
from wenqu.training.graph_shapes import Asked, Composer

# A caller may have no answers to show.
UNANSWERED_SHARE = 0.2
PARAPHRASED_SHARE = 0.7
# Of the listed questions that can stand for a query. More would teach their careless grammar.
QUERY_SHARE = 0.7

Row = dict[str, Any]


def graph_writing_rows(data: Path, pack: Pack) -> Iterator[Row]:
    chance = random.Random(0)
    labels = GraphLabels(data, pack, chance)
    settings = labels.shapes["writer"]
    singles = slotted(triple_questions(labels), pack)
    queries = slotted(query_questions(data, pack), pack)
    for form, answers, template in singles + _of_several(labels, pack):
        yield _row(Style.TEMPLATE, question_prompt(form, answers, (), pack), template, pack)

    paraphrases = _paraphrases(labels, singles, queries, data, pack)
    for paraphrase in paraphrases:
        atom = _partly_unknown(paraphrase, chance)
        prompt = paraphrase_prompt(atom, Form(atom), pack)
        yield _row(Style.PARAPHRASE, prompt, paraphrase.sentence, pack)

    book = Phrasebook(paraphrases, labels.shapes["generic_sentence"], pack)
    composer = Composer(labels, pack, chance)
    composed = slotted([composer.any() for _ in range(settings["composed"])], pack)
    # One adapter learns to write with paraphrases and without, which gives the ablation.
    examples = [(asked, helped) for asked in queries for helped in (True, False)]
    examples += [(asked, chance.random() < PARAPHRASED_SHARE) for asked in composed]
    listed = list(listed_questions(data, pack))
    for each in listed:
        asked = as_query(each, pack) if chance.random() < QUERY_SHARE else None
        if asked and says_all(asked, labels.sentences, pack):
            asked = typed(asked, pack) if chance.random() < 0.5 else asked
            examples.append((asked, chance.random() < PARAPHRASED_SHARE))
    for (form, answers, question), helped in examples:
        said = [book.say(atom) for atom in atoms(form)] if helped else []
        shown = answers if chance.random() > UNANSWERED_SHARE else []
        yield _row(Style.FROM_FORM, question_prompt(form, shown, said, pack), question, pack)
    for form, answers, question, opening in listed:
        helps = [[book.say(atom) for atom in atoms(form)], []]
        for said in helps if opening == "full" else [chance.choice(helps)]:
            prompt = question_prompt(form, answers, said, pack, opening)
            yield _row(Style.FROM_FORM, prompt, question, pack) | {"set": "graph-listed"}


def _of_several(labels: GraphLabels, pack: Pack) -> list[Asked]:
    """The labelled questions that read otherwise when they have several answers."""
    found = []
    for relation in labels.relations:
        if (plural := inflected(relation.question, "several", pack)) != relation.question:
            name, answers = (
                labels.name(relation.subject),
                [labels.value(relation) for _ in range(3)],
            )
            if relation.phrase and not relation.ordered:
                found.append(Asked(one_hop(name, relation.name), answers, plural.format(s=name)))
    return slotted(found, pack)


def _row(style: Style, prompt: Prompt, target: str, pack: Pack) -> Row:
    row = {"set": "graph", "style": style, **vars(prompt), "target": target}
    if shapes_of(pack)["writer"]["folded"]:
        row |= {part: fold(str(row[part]), pack) for part in ("context", "text", "target")}
        row["span"] = folded_span(prompt.text, prompt.span, pack)
    return row


def _paraphrases(
    labels: GraphLabels, singles: list[Asked], queries: list[Asked], data: Path, pack: Pack
) -> list[Paraphrase]:
    """The most trusted first."""
    settings = labels.shapes["writer"]
    found = [p for _ in range(settings["label_repeats"]) for p in labelled(labels, pack)]
    known = {p.atom[0].relation for p in found}
    facts = [edge for asked in singles[: len(labels.triples)] + queries for edge in _facts(asked)]
    if settings["distant"]:
        found += dict.fromkeys(distant(facts + extracted(data, pack), data, pack))
    taken: Counter[str] = Counter()
    for asked in singles:
        for edge in _facts(asked):
            name = relation_name(edge.relation, pack)
            sentence = restated(edge, asked.question, pack)
            if sentence and name not in known and taken[name] < 1:
                taken[name] += 1
                found.append(sentence)
    return found


def _facts(asked: Asked) -> Iterator[Edge]:
    """The triples that a form's first answers make of it."""
    for answer in asked.answers[:3]:
        for subject, relation, object_ in asked.form.edges:
            ends = [answer if node == asked.form.answer else node for node in (subject, object_)]
            if all(isinstance(end, str) for end in ends):
                yield Edge(ends[0], relation, ends[1])


def _partly_unknown(paraphrase: Paraphrase, chance: random.Random) -> tuple[Edge, ...]:
    """In a query, at least one end of an edge is a variable."""
    if len(paraphrase.atom) > 1:
        return paraphrase.atom
    subject, relation, object_ = paraphrase.atom[0]
    x, y = Unknown("x"), Unknown("y")
    choices: list[tuple[Node, Node]] = [(subject, y), (x, object_), (x, y)]
    start, end = chance.choice(choices)
    return (Edge(start, relation, end),)
