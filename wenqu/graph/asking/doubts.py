"""Wordings that may well be right, but that the triples don't bear out. A draft avoids them."""

import re
from collections.abc import Sequence

from wenqu.graph.asking.checks import share_said
from wenqu.graph.asking.form import Form, Subgraph
from wenqu.graph.asking.grammar import Noun
from wenqu.graph.asking.names import letters, rules
from wenqu.graph.asking.prompt import Paraphrase, is_flag
from wenqu.graph.asking.referents import noun_of
from wenqu.graph.words import inflected, units, worded
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap


def doubts(question: str, subgraph: Subgraph, said: Sequence[Paraphrase], pack: Pack) -> list[str]:
    form, noun = subgraph.form, noun_of(subgraph.form.answer, subgraph, pack)
    given = [noun_of(unknown, subgraph, pack).word for unknown in form.unknowns]
    given += [worded(name, pack) for name in (*form.relations, *_unslotted(form, pack))]
    given += [paraphrase.sentence for paraphrase in said]
    passed = {
        "extra word": adds_nothing(question, form, gap(pack).join(given), pack),
        "cut relation": all(share_said(question, e, said, pack) == 1 for e in form.all_edges),
        "casual": not re.search(rules(pack)["checks"]["casual"], question),
        "noun": _says_what_is_sought(question, form, noun, pack),
    }
    return [name for name, good in passed.items() if not good]


def adds_nothing(question: str, form: Form, given: str, pack: Pack) -> bool:
    """No word of its own, such as 这部电影 or 哪个省."""
    checks, rest = rules(pack)["checks"], fold(question, pack)
    for pattern, wording in checks["rewordings"]:
        if any(
            re.search(pattern, fold(worded(relation, pack), pack)) for relation in form.relations
        ):
            rest = re.sub(wording, "", rest)
    allowed = {*units(fold(given, pack), pack), *rules(pack)["prompt"]["slots"]}
    return set(units(letters(re.sub(checks["plain_words"], "", rest), pack), pack)) <= allowed


def _unslotted(form: Form, pack: Pack) -> list[str]:
    """The types that a question says in its own words."""
    classing = rules(pack)["literal"]["classing"]
    classes = (edge for edge in form.all_edges if re.fullmatch(classing, edge.relation))
    return [str(edge.object) for edge in classes if is_flag(edge, pack)]


def _says_what_is_sought(question: str, form: Form, noun: Noun, pack: Pack) -> bool:
    """位于厦门的学校有多少所, not 位于厦门的有多少个."""
    if any(edge.object == form.answer for edge in form.all_edges):
        return True
    classing = rules(pack)["literal"]["classing"]
    if classes := [name for name in form.relations if re.fullmatch(classing, name)]:
        return not any(name in question for name in classes)
    asked = noun.which if form.extreme else noun.measure if form.aggregate == "count" else ""
    folded = fold(question, pack)
    words = (noun.word, inflected(noun.word, "nouns", pack))
    return asked in folded and bool(form.among or (noun.word and any(w in folded for w in words)))
