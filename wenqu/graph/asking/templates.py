"""Template learning: a relation's best question, with <SUB> for its subject."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from wenqu.graph.asking.checks import invents
from wenqu.graph.asking.names import gives_away, letters, relation_name, rules
from wenqu.graph.asking.slotting import plain, with_slots
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

SUBJECT = "<SUB>"
MAX_TEMPLATE_CHARACTERS = 200

Pairs = Iterable[tuple[str, Triple]]


class TemplateError(ValueError):
    pass


@dataclass(frozen=True)
class Known:
    """A domain's own templates, by relation."""

    pinned: Mapping[str, str] = field(default_factory=dict)
    learned: Mapping[str, str] = field(default_factory=dict)


def check_template(text: str, pack: Pack) -> str:
    text = re.sub(SUBJECT, SUBJECT, " ".join(text.split()), flags=re.IGNORECASE)
    if len(text) > MAX_TEMPLATE_CHARACTERS:
        raise TemplateError(f"A template has at most {MAX_TEMPLATE_CHARACTERS} characters.")
    if text.count(SUBJECT) != 1:
        raise TemplateError(f"A template needs {SUBJECT} once, where the subject goes.")
    if not letters(text.replace(SUBJECT, ""), pack):
        raise TemplateError(f"A template needs some words besides {SUBJECT}.")
    return text


def learn_templates(pairs: Pairs, pack: Pack, corrected: Pairs = ()) -> dict[str, str]:
    """For each relation, the shortest question that has a question word, the subject and the
    relation. Failing that, the relation may be reworded, as 籍贯 is in <SUB>是哪里人？

    Of the questions that editors corrected, the last wins: it is a choice, not a sample.
    """
    found = defaultdict(list)
    for relation, template in _templates(pairs, pack):
        named = letters(relation_name(relation, pack), pack) in letters(template, pack)
        found[relation].append((not named, len(template), template))
    best = {relation: min(own)[-1] for relation, own in found.items()}
    return best | dict(_templates(corrected, pack))


def _templates(pairs: Pairs, pack: Pack) -> Iterable[tuple[str, str]]:
    """Only those that would suit another subject."""
    for question, triple in pairs:
        template = plain(with_slots(question, {triple.subject: SUBJECT}, pack), pack)
        rest, wording = template.replace(SUBJECT, " "), rules(pack)["wording"]
        if (
            template.count(SUBJECT) == 1
            and len(template) <= MAX_TEMPLATE_CHARACTERS
            and re.search(wording["asks"], rest)
            and not re.search(wording["indirect"], rest)
            and not gives_away(rest, [triple.object], pack)
            and not invents(rest, [triple.relation], pack)
        ):
            yield triple.relation, template
