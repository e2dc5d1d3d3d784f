"""The training questions of triples and queries, and their wordings."""

import re
from collections.abc import Sequence
from pathlib import Path

from wenqu.graph.asking.form import QueryError, one_hop
from wenqu.graph.asking.names import bare, rules
from wenqu.graph.asking.prompt import form_slots
from wenqu.graph.asking.row_forms import subgraph_in
from wenqu.graph.asking.slotting import plain, with_slots
from wenqu.packs import Pack
from wenqu.training.graph_labels import GraphLabels, read_part, shapes_of
from wenqu.training.graph_shapes import Asked


def triple_questions(labels: GraphLabels) -> list[Asked]:
    found = [
        Asked(one_hop(row["subject"], row["relation"]), [row["object"]], row["question"])
        for row in labels.triples
    ]
    for relation in labels.relations * labels.shapes["writer"]["label_repeats"]:
        name = labels.name(relation.subject)
        question = relation.question.format(s=name)
        found.append(Asked(one_hop(name, relation.name), [labels.value(relation)], question))
    return found


def query_questions(data: Path, pack: Pack) -> list[Asked]:
    found, name = [], shapes_of(pack)["sets"].get("queries")
    for row in read_part(data, name, held_out=False) if name else ():
        try:
            subgraph = subgraph_in(row, pack)
        except QueryError:
            continue
        found.append(Asked(subgraph.form, list(subgraph.answers), row["question"]))
    return found


def slotted(examples: Sequence[Asked], pack: Pack) -> list[Asked]:
    """Without those that lose a name or ask nothing: the writer must not learn either."""
    wording, kept = rules(pack)["wording"], []
    for form, answers, question in examples:
        slots = {str(name): slot for name, slot in form_slots(form, pack).items()}
        text = plain(with_slots(question, slots, pack, loosely=True), pack)
        text = re.sub(wording["apposition"], "", text)
        if re.search(wording["indirect"], text):
            continue
        said = "".join(bare(name, pack) for name, slot in slots.items() if slot in text)
        if all(bare(name, pack) in said for name in slots) and re.search(wording["asks"], text):
            kept.append(Asked(form, answers, text))
    return kept
