"""The words by which people ask for a relation, where the pack ships them.

"How do I call X?" asks for a phone number, and has no word of that relation's name.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wenqu.graph.answering.path import Step
from wenqu.graph.asking.grammar import say
from wenqu.graph.asking.shipped import shipped
from wenqu.graph.words import inflected, units, worded
from wenqu.packs import Pack
from wenqu.text.normalise import fold

NAME = "#"
# What a wording of "fee" says for "late fee".
BY_LAST_WORD = 0.7

Words = frozenset[str]


class Cued(NamedTuple):
    """`shares` has how fully each relation is asked for, and `left` what none accounts for."""

    shares: list[float]
    left: Words


def has_cues(pack: Pack) -> bool:
    return "telling" in pack.rules("graph_answering")["questions"]


def cued(relations: Sequence[str], question: str, pack: Pack) -> Cued:
    """One word of the question cannot speak for two relations."""
    rules, shares = pack.rules("graph_answering")["questions"], []
    left, known = _cue_words(question, pack), set(units(rules["fillers"], pack))
    spoken = set(units(question, pack))
    for relation in relations:
        # "How much" alone is no part of "how much does X weigh".
        cues = [c for c in _cues(relation, pack) if c[0] <= left or c[0] & left & spoken]
        share, _, used = max(
            ((worth * len(cue & left) / len(cue), len(cue), cue) for cue, worth in cues),
            key=lambda found: found[:2],
            default=(0.0, 0, frozenset()),
        )
        known.update(*(cue for cue, _ in cues if len(cue & left) > len(cue) / 2))
        known.update(units(fold(worded(relation, pack), pack), pack))
        left -= used
        shares.append(share)
    content = units(re.sub(rules["nouns"], "", question), pack)
    return Cued(shares, frozenset(content) & left - known)


def asks_otherwise(step: Step, question: str, pack: Pack) -> bool:
    """Whether the question asks where, when or the like, and no wording of its last step does."""
    asked = re.search(pack.rules("graph_answering")["questions"]["asking"], question)
    wordings = _wordings(step.relation, pack)[step.backward]
    return bool(asked and not any(asked[0] in wording for wording, _ in wordings))


@cache
def relation_words(pack: Pack) -> Words:
    """One of these, left over, suggests a hop that the path does not take."""
    return frozenset(word for name in shipped(pack).askings for word in units(name, pack))


def is_placed(step: Step, question: str, mask: str, pack: Pack) -> bool:
    """Whether a word beside the name is as in some wording of this direction.

    That tells "Who reports to X?" from "Who does X report to?".
    """
    own = _neighbours(question.replace(mask, NAME), pack)
    wordings = _wordings(step.relation, pack)[step.backward]
    return any(own & _neighbours(wording, pack) for wording, _ in wordings)


@lru_cache(maxsize=4096)
def _cues(relation: str, pack: Pack) -> list[tuple[Words, float]]:
    forward, backward = _wordings(relation, pack)
    cues = ((_cue_words(wording, pack), worth) for wording, worth in (*forward, *backward))
    return [(cue, worth) for cue, worth in cues if cue]


@lru_cache(maxsize=4096)
def _wordings(relation: str, pack: Pack) -> list[list[tuple[str, float]]]:
    """Those that ask for its object and those that ask for its subject, each with its worth."""
    name, askings = fold(worded(relation, pack), pack), shipped(pack).askings
    labelled, worth = askings.get(name), 1.0
    if not labelled:
        labelled, worth = askings.get(name.rpartition(" ")[2], [[], []]), BY_LAST_WORD
    forward = [say(shape, relation, (), pack, s=NAME, n="") for shape in ("question", "phrase")]
    possessed = pack.rules("graph_answering")["questions"]["possessed"]
    forward += [form.format(start=NAME, relation=name) for form in possessed]
    forward.append(inflected(name, "asked_when", pack))
    ruled = [forward, [say("statement", relation, (), pack, s="", o=NAME)]]
    if converse := pack.rules("graph_answering")["converses"].get(name):
        ruled[True] += askings.get(converse, [[]])[0]
    return [
        [(fold(text, pack), 1.0) for text in own] + [(text, worth) for text in others]
        for own, others in zip(ruled, labelled, strict=True)
    ]


def _cue_words(text: str, pack: Pack) -> Words:
    """A question word counts if it tells what is sought, as "where" does."""
    telling = re.findall(pack.rules("graph_answering")["questions"]["telling"], text)
    return frozenset([*units(text, pack), *telling])


def _neighbours(text: str, pack: Pack) -> set[tuple[str, ...]]:
    """The nearest word of substance on each side of the name."""
    before, _, after = text.partition(NAME)
    sides = {"before": units(before, pack)[-1:], "after": units(after, pack)[:1]}
    return {(side, *word) for side, word in sides.items() if word}
