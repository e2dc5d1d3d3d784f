"""What a question or a paraphrase must pass. Each is judged with slots in place of its names."""

import re
from collections.abc import Iterable, Sequence

from wenqu.graph.asking.form import Edge, Form
from wenqu.graph.asking.kinds import kind_of, kind_of_unknown
from wenqu.graph.asking.names import bare, gives_away, letters, relation_name, rules
from wenqu.graph.asking.prompt import Paraphrase, atom_slots, form_slots, is_flag
from wenqu.graph.asking.tagging import names_in
from wenqu.graph.words import units, worded
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import holds


def fits(question: str, kind: str, pack: Pack) -> bool:
    """Whether the question word suits that kind of answer."""
    entry = rules(pack)["kinds"][kind]
    asks = re.search(entry.get("asked", rules(pack)["wording"]["asks"]), question)
    return bool(asks) and not re.search(entry["not_asked"], question)


def invents(text: str, relations: Iterable[str], pack: Pack) -> bool:
    """Whether it has a name, number or stand-in that is not in the relations."""
    checks, given = rules(pack)["checks"], fold(" ".join(worded(r, pack) for r in relations), pack)
    text, known = re.sub(f"[{rules(pack)['prompt']['slots']}]", " ", text), set(units(given, pack))
    names = (name for name in names_in(text, pack) if name not in checks["not_names"])
    literals = re.findall(checks["literal"], fold(text, pack))
    is_named = any(set(units(name, pack)) - known for name in names)
    return is_named or not all(holds(given, literal, pack) for literal in literals)


def paraphrase_holds(paraphrase: Paraphrase, pack: Pack) -> bool:
    """It names each end of its subgraph once, and nothing else."""
    own, atom = atom_slots(paraphrase.atom, pack), paraphrase.atom
    if len(atom) > 1:
        del own[atom[0].object]  # A compound node has no name.
    used = [c for c in paraphrase.sentence if c in rules(pack)["prompt"]["slots"]]
    once = all(used.count(slot) == 1 for slot in own.values())
    inside = set(used) <= set(atom_slots(atom, pack).values())
    return once and inside and not invents(paraphrase.sentence, (e.relation for e in atom), pack)


def keeps_names(question: str, form: Form, pack: Pack) -> bool:
    """A name may go unsaid only when another holds it, as 北京饭店 holds 北京."""
    own = {slot: bare(str(name), pack) for name, slot in form_slots(form, pack).items()}
    used = [c for c in question if c in rules(pack)["prompt"]["slots"]]
    if len(used) > len(set(used)) or not set(used) <= set(own):
        return False
    return all(any(holds(own[slot], name, pack) for slot in used) for name in own.values())


def keeps_classes(question: str, form: Form, pack: Pack) -> bool:
    """A type that has no slot must be said all the same."""
    classing, asked = rules(pack)["literal"]["classing"], set(units(fold(question, pack), pack))
    classes = [
        fold(worded(str(edge.object), pack), pack)
        for edge in form.all_edges
        if is_flag(edge, pack) and re.fullmatch(classing, edge.relation)
    ]
    return all(set(units(name, pack)) <= asked for name in classes)


def keeps_constraints(question: str, form: Form, pack: Pack) -> bool:
    checks = rules(pack)["checks"]
    wanted: list[str] = [condition.operator for condition in form.filters]
    wanted += ["or"] * bool(form.either) + ["not"] * bool(form.without)
    wanted += [form.aggregate] if form.aggregate else []
    if form.extreme:
        wanted.append("largest" if form.extreme.largest else "smallest")
        if form.extreme.places > 1 and str(form.extreme.places) not in question:
            return False
    given = " ".join(worded(relation, pack) for relation in form.relations)
    added = re.findall(checks["constraint"], question) if not wanted else []
    kept = all(re.search(checks["said"][name], question) for name in wanted)
    return kept and all(word in given for word in added)


def keeps_relations(question: str, form: Form, said: Sequence[Paraphrase], pack: Pack) -> bool:
    """Half of each relation's characters or words will do, and none may be turned round."""
    slots, phrase = form_slots(form, pack), rules(pack)["literal"]["noun"]["phrase"]
    turned = (
        phrase.format(s=slots[edge.object], r=worded(edge.relation, pack))
        for edge in form.all_edges
        if edge.object in slots and all(edge.object != other.subject for other in form.all_edges)
    )
    said_all = all(share_said(question, edge, said, pack) >= 0.5 for edge in form.all_edges)
    is_turned = any(phrase in question for phrase in turned)
    return said_all and not is_turned and keeps_directions(question, form, pack)


def keeps_directions(question: str, form: Form, pack: Pack) -> bool:
    """Whom Ann reports to is not who reports to Ann."""
    slots, turned = form_slots(form, pack), rules(pack)["checks"].get("turned")
    return not turned or not any(
        holds(question, turned.format(r=worded(relation, pack), s=slots[subject]), pack)
        for subject, relation, _ in form.all_edges
        if subject in slots
    )


def share_said(question: str, edge: Edge, said: Sequence[Paraphrase], pack: Pack) -> float:
    checks, relation = rules(pack)["checks"], fold(relation_name(edge.relation, pack), pack)
    for pattern, wording in checks["rewordings"]:
        if re.search(pattern, relation) and re.search(wording, fold(question, pack)):
            return 1
    empty = set(units(checks["empty"], pack)) | set(rules(pack)["prompt"]["slots"])
    wordings = [relation, *(p.sentence for p in said if edge in p.atom)]
    contents = [
        set(units(letters(wording, pack), pack)) - empty or set(units(wording, pack))
        for wording in wordings
    ]
    asked = set(units(fold(question, pack), pack))
    # A relation of stop words alone, such as "in", has nothing to lose.
    shares = [len(content & asked) / len(content) for content in contents if content]
    return max(shares) if contents[0] else 1


def answer_kind(form: Form, answers: Sequence[str], pack: Pack) -> str:
    if form.aggregate:
        return "number"
    relation = next((e.relation for e in form.all_edges if e.object == form.answer), None)
    if relation is None:
        return kind_of_unknown(form.answer, form, pack)
    return kind_of(relation, answers, pack)


def faults(
    question: str, form: Form, answers: Sequence[str], said: Sequence[Paraphrase], pack: Pack
) -> list[str]:
    """The checks that it fails."""
    passed = {
        "name": keeps_names(question, form, pack),
        "constraint": keeps_constraints(question, form, pack),
        "relation": keeps_relations(question, form, said, pack),
        "class": keeps_classes(question, form, pack),
        "question word": fits(question, answer_kind(form, answers, pack), pack),
        "invention": not invents(question, [*form.relations, *form.names], pack),
        "answer": not gives_away(question, [a for a in answers if a not in form.among], pack),
    }
    return [name for name, good in passed.items() if not good]
