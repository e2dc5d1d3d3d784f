"""Learns the templates that a pack ships, and adds the labelled wordings of relations."""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from wenqu.graph.asking.checks import invents
from wenqu.graph.asking.consensus import agreement
from wenqu.graph.asking.grammar import tagged_verb
from wenqu.graph.asking.names import rules
from wenqu.graph.asking.prompt import signature
from wenqu.graph.asking.shipped import FILE, Shipped
from wenqu.packs import Pack
from wenqu.training.graph_labels import GraphLabels
from wenqu.training.graph_listings import Listed, listed_questions
from wenqu.training.graph_questions import query_questions, slotted, triple_questions
from wenqu.training.graph_shapes import Asked
from wenqu.training.relation_schema import Composer

KEPT = 5
# One question says less about how a form is asked than twenty do.
DOUBT = 1
MOST_COMPARED = 60
# A word that questions of this many shapes use is no name.
COMMON = 8


def learn(data: Path, pack: Pack) -> Shipped:
    labels, slots = GraphLabels(data, pack, random.Random(0)), rules(pack)["prompt"]["slots"]
    relations, generic = labels.relations, labels.shapes["generic_phrase"]
    choose = _commonest if labels.shapes["writer"]["ships_commonest"] else _undisputed
    sentences = choose((r.name, r.sentence.format(s=slots[0], o=slots[1])) for r in relations)
    sentences |= {key: text.format(*slots) for key, text in labels.sentences.items()}
    phrases = choose((r.name, r.phrase) for r in relations if r.phrase and not r.ordered)
    phrases = phrases if labels.shapes["writer"]["ships_phrases"] else {}
    return Shipped(
        templates=_templates(slotted(triple_questions(labels), pack), pack),
        forms=_templates(slotted(query_questions(data, pack), pack), pack),
        sentences=sentences,
        phrases={
            name: text
            for name, text in phrases.items()
            if text != generic.replace("{r}", name) and not text.startswith("{s}" + name)
        },
        comparisons=choose((r.name, r.phrase) for r in relations if r.ordered),
        nouns=_nouns(labels, pack),
        askings=_askings(pack) if labels.shapes["writer"]["ships_askings"] else {},
        lists=_lists(list(listed_questions(data, pack)), pack),
    )


def _templates(examples: list[Asked], pack: Pack) -> dict[str, dict[str, float]]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for form, _, question in examples:
        if not invents(question, form.relations, pack):
            seen[signature(form, pack)][question] += 1
    return {key: _typical(counts, list(counts), pack) for key, counts in sorted(seen.items())}


def _lists(examples: list[Listed], pack: Pack) -> dict[str, dict[str, float]]:
    """These are in lower case, so a name that was left in one shows only by being rare."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    uses = defaultdict(set)
    for form, answers, question, opening in examples:
        key = signature(form, pack)
        if opening == "full" and seen[key].total() < MOST_COMPARED:
            seen[key][question] += 1
        for word in _words(question) - _words(" ".join([*form.names, *answers])):
            uses[word].add(key)
    common = {word for word, keys in uses.items() if len(keys) >= COMMON and not word.isdecimal()}
    slots, found = set(rules(pack)["prompt"]["slots"]), {}
    for key, counts in sorted(seen.items()):
        general = [t for t in counts if _words(t) - _words(key) <= common and slots & set(t)]
        if general:
            found[key] = _typical(counts, general, pack)
    return found


def _askings(pack: Pack) -> dict[str, list[list[str]]]:
    """The scorer's labelled wordings, under each of a relation's names."""
    composer = Composer(pack)
    found: dict[str, list[set[str]]] = defaultdict(lambda: [set(), set()])
    for relation in (hop.relation for hop in composer.hops):
        nouns = [
            composer.forms["possessed"][0].replace("R", n) for n in composer.nouns(relation.names)
        ]
        for name in relation.names:
            found[name][0].update(relation.questions, relation.phrases, nouns)
            found[name][1].update(relation.predicates)
    return {name: [sorted(each) for each in own] for name, own in sorted(found.items())}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _typical(counts: Counter[str], choices: list[str], pack: Pack) -> dict[str, float]:
    """The most typical of the choices, sharing out the votes of all the wordings."""
    scores = agreement(counts, pack)
    kept = sorted(choices, key=lambda text: -scores[text])[:KEPT]
    share = counts.total() / (counts.total() + DOUBT) / sum(counts[text] for text in kept)
    return {text: round(counts[text] * share, 2) for text in kept}


def _nouns(labels: GraphLabels, pack: Pack) -> list[str]:
    """Relations that the segmenter takes for verbs, and people use as nouns: 爱好."""
    return sorted(
        name
        for name, rows in labels.by_relation.items()
        if rows and tagged_verb(name, pack)
        for pattern in [labels.shapes["as_noun"].format(r=re.escape(name))]
        if 2 * sum(bool(re.search(pattern, row["question"])) for row in rows) >= len(rows)
        or not any(name in row["question"] for row in rows)
    )


def _commonest(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {key: value for (key, value), _ in reversed(Counter(pairs).most_common())}


def _undisputed(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """One name may stand for two relations: founded a school, and founded in 1921."""
    distinct = dict.fromkeys(pairs)
    uses = Counter(key for key, _ in distinct)
    return {key: value for key, value in distinct if uses[key] == 1}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("--language", default="zh")
    args = parser.parse_args()
    learned = json.dumps(asdict(learn(args.data, Pack(args.language))), ensure_ascii=False)
    (Pack(args.language).folder / FILE).write_text(learned.replace("}, ", "},\n") + "\n", "utf-8")
