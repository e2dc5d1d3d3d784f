"""Wordings that may well be right, but that the triples don't bear out. A draft avoids them."""

import re
from collections.abc import Sequence

from wenqu.graph.asking.checks import share_said
from wenqu.graph.asking.form import Form, Subgraph
from wenqu.graph.asking.grammar import Noun
from wenqu.graph.asking.names import letters, rules
from wenqu.graph.asking.prompt import Paraphrase
from wenqu.graph.asking.referents import noun_of
from wenqu.packs import Pack
from wenqu.text.normalise import fold


def doubts(question: str, subgraph: Subgraph, said: Sequence[Paraphrase], pack: Pack) -> list[str]:
    form, noun = subgraph.form, noun_of(subgraph.form.answer, subgraph, pack)
    given = [noun_of(unknown, subgraph, pack).word for unknown in form.unknowns]
    given += [*form.relations, *(paraphrase.sentence for paraphrase in said)]
    passed = {
        "extra word": _adds_nothing(question, form, "".join(given), pack),
        "cut relation": all(share_said(question, e, said, pack) == 1 for e in form.all_edges),
        "casual": not re.search(rules(pack)["checks"]["casual"], question),
        "noun": _says_what_is_sought(question, form, noun, pack),
    }
    return [name for name, good in passed.items() if not good]


def _adds_nothing(question: str, form: Form, given: str, pack: Pack) -> bool:
    """No word of its own, such as 这部电影 or 哪个省."""
    checks, rest = rules(pack)["checks"], fold(question, pack)
    for pattern, wording in checks["rewordings"]:
        if any(re.search(pattern, fold(relation, pack)) for relation in form.relations):
            rest = re.sub(wording, "", rest)
    allowed = fold(given, pack) + rules(pack)["prompt"]["slots"]
    return set(letters(re.sub(checks["plain_words"], "", rest), pack)) <= set(allowed)


def _says_what_is_sought(question: str, form: Form, noun: Noun, pack: Pack) -> bool:
    """位于厦门的学校有多少所, not 位于厦门的有多少个."""
    if any(edge.object == form.answer for edge in form.all_edges):
        return True
    classing = rules(pack)["literal"]["classing"]
    if classes := [name for name in form.relations if re.fullmatch(classing, name)]:
        return not any(name in question for name in classes)
    asked = noun.which if form.extreme else noun.measure if form.aggregate == "count" else ""
    return asked in question and bool(form.among or (noun.word and noun.word in question))
