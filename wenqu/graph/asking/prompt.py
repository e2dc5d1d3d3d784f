"""A form as the writer reads it, in training and in use.

Each name follows a slot, one rare character. The writer sees the name but writes only the slot,
so no name can be misspelt.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wenqu.graph.asking.form import Edge, Edges, Form, Node, QueryError, Unknown
from wenqu.graph.asking.kinds import kind_of_unknown
from wenqu.graph.asking.names import bare, relation_name, rules, split_sense
from wenqu.graph.asking.slotting import filled
from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.questions.writer import Prompt
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap, join, scaled

UNKNOWNS = "xyzuvwpq"
NAME_SHOWN, SENSE_SHOWN, RELATION_SHOWN, ANSWER_SHOWN = 14, 12, 20, 12


@dataclass(frozen=True)
class Paraphrase:
    """A sentence whose slots stand for the nodes of `atom`, in order."""

    atom: Edges
    sentence: str

    def filled(self, words: Mapping[Node, str], pack: Pack) -> str:
        names = {slot: words[node] for node, slot in atom_slots(self.atom, pack).items()}
        return filled(self.sentence, names, pack)


def slots(nodes: Sequence[Node], pack: Pack) -> dict[Node, str]:
    characters = rules(pack)["prompt"]["slots"]
    distinct = list(dict.fromkeys(nodes))
    if len(distinct) > len(characters):
        raise QueryError(f"A question can name at most {len(characters)} things.")
    return dict(zip(distinct, characters, strict=False))


def atom_slots(atom: Edges, pack: Pack) -> dict[Node, str]:
    return slots([node for edge in atom for node in (edge.subject, edge.object)], pack)


def form_slots(form: Form, pack: Pack) -> dict[Node, str]:
    """A flag's value (是否有停车场: 有停车场) gets none, since a question rewords it."""
    flags = {edge.object for edge in form.all_edges if is_flag(edge, pack)}
    return slots([name for name in form.names if name not in flags], pack)


def is_flag(edge: Edge, pack: Pack) -> bool:
    patterns = rules(pack)["prompt"]
    return isinstance(edge.object, str) and bool(
        re.search(patterns["flag_relation"], edge.relation)
        or re.fullmatch(patterns["flag_value"], edge.object)
    )


def someone(unknown: Unknown, form: Form, pack: Pack) -> str:
    return str(rules(pack)["kinds"][kind_of_unknown(unknown, form, pack)]["unknown"])


def paraphrase_prompt(atom: Edges, form: Form, pack: Pack) -> Prompt:
    shown: dict[Node, str] = {}
    for node, slot in atom_slots(atom, pack).items():
        name = _shown(node, pack) if isinstance(node, str) else someone(node, form, pack)
        shown[node] = _named(slot, name, pack)
    return Prompt("", _edges(atom, shown, pack), (0, 0))


def question_prompt(
    form: Form,
    answers: Sequence[str],
    paraphrases: Sequence[Paraphrase],
    pack: Pack,
    opening: str = "",
) -> Prompt:
    """The answers are the context, and the paraphrases the marked end of the text.

    A bare list of triples has one of the pack's openings, and is read in lower case.
    """
    words, own, marks = rules(pack)["prompt"], form_slots(form, pack), _marks(form)
    said: dict[Node, str] = {n: own.get(n) or _shown(worded(n, pack), pack) for n in form.names}
    shown = said | {name: _named(slot, _shown(str(name), pack), pack) for name, slot in own.items()}
    shown.update(marks.items())
    text = words["clauses"].join(_clauses(form, shown, pack))
    said.update((u, join([someone(u, form, pack), mark], pack)) for u, mark in marks.items())
    sentences = "".join(
        words["sentence"].format(sentence=p.filled(said, pack)) for p in paraphrases
    )
    first, longest = answers[: words["answers_shown"]], scaled(ANSWER_SHOWN, pack)
    context = words["names"].join(bare(answer, pack)[:longest] for answer in first)
    if opening:
        text = words["openings"][opening] + text
        context, text, sentences = context.lower(), text.lower(), sentences.lower()
    span = (len(text), len(text + sentences)) if sentences else (0, 0)
    return Prompt(context, text + sentences, span)


def signature(form: Form, pack: Pack) -> str:
    """What is left of a form without its names. Forms that share it can share a wording."""
    shown: dict[Node, str] = {name: name for name in form.names}
    shown.update([*form_slots(form, pack).items(), *_marks(form).items()])
    return fold(rules(pack)["prompt"]["clauses"].join(_clauses(form, shown, pack)), pack)


def _marks(form: Form) -> dict[Unknown, str]:
    if len(form.unknowns) > len(UNKNOWNS):
        raise QueryError(f"A question can have at most {len(UNKNOWNS)} variables.")
    return dict(zip(form.unknowns, UNKNOWNS, strict=False))


def _clauses(form: Form, shown: Mapping[Node, str], pack: Pack) -> list[str]:
    words, between = rules(pack)["operators"], rules(pack)["prompt"]
    otherwise = between["clauses"] + words["or"] + gap(pack)
    clauses = [
        [_edges(form.edges, shown, pack)],
        [otherwise.join(_edges(group, shown, pack) for group in form.either)],
        *([words["not"], _edges(group, shown, pack)] for group in form.without),
        *([shown[f.unknown], words[f.operator], shown[f.value]] for f in form.filters),
    ]
    if form.among:
        clauses.insert(0, [words["among"], between["names"].join(shown[n] for n in form.among)])
    if form.extreme:
        by, largest, places = form.extreme
        clauses.append([shown[by], words["largest" if largest else "smallest"]])
        clauses[-1] += [str(places)] * (places > 1)
    if form.aggregate:
        clauses.append([words[form.aggregate]])
    return [gap(pack).join(clause) for clause in clauses if any(clause)]


def _edges(edges: Edges, shown: Mapping[Node, str], pack: Pack) -> str:
    between, longest = rules(pack)["prompt"], scaled(RELATION_SHOWN, pack)
    terms = ((shown[s], relation_name(r, pack)[-longest:], shown[o]) for s, r, o in edges)
    return str(between["clauses"].join(map(between["terms"].join, terms)))


def _named(slot: str, name: str, pack: Pack) -> str:
    return str(rules(pack)["prompt"]["named"].format(slot=slot, name=name))


def _shown(name: str, pack: Pack) -> str:
    """The end of a long name, which says what it is, and its description."""
    head, sense = split_sense(name, pack)
    described = f"({sense[-scaled(SENSE_SHOWN, pack) :]})" if sense else ""
    return join([head[-scaled(NAME_SHOWN, pack) :], described], pack)
