"""How likely it is that a reading gives the right answer."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.graph.answering.cues import asks_otherwise, cued, has_cues, is_placed, relation_words
from wenqu.graph.answering.hints import named_share
from wenqu.graph.answering.path import Step
from wenqu.graph.answering.readings import Reading
from wenqu.graph.answering.typed import is_yes_or_no
from wenqu.graph.asking.shipped import shipped
from wenqu.graph.words import units, worded
from wenqu.packs import Pack
from wenqu.reading.odds import probability
from wenqu.text.normalise import fold
from wenqu.text.overlap import stemmed
from wenqu.text.phrases import gap, holds
from wenqu.text.terms import stop_words, words

# Beyond these, more of a feature tells nothing new.
FURTHEST_BEHIND, FURTHEST_AHEAD = 6.0, 1.0
MOST_UNEXPLAINED = 6


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    features: dict[str, float]
    confidence: float


def verdicts_on(readings: Sequence[Reading], pack: Pack) -> list[Verdict]:
    """The likeliest first."""
    weights = pack.rules("graph_answering")["confidence"]["weights"]
    faults = (leaves_a_condition, _is_turned, _is_of_another_sort, _is_asked_otherwise)
    sound = [each for each in readings if not any(fault(each, pack) for fault in faults)]
    verdicts = []
    for reading in sound:
        features = _features(reading, sound, pack)
        total = sum(weights[name] * value for name, value in features.items())
        verdicts.append(Verdict(reading, features, probability(total)))
    kept = [verdict for verdict in verdicts if not _widens(verdict.reading, pack)]
    return sorted(kept, key=lambda verdict: -verdict.confidence)


def leaves_a_condition(reading: Reading, pack: Pack) -> bool:
    """Whether the question has a year, a denial or the like of which the triples say nothing."""
    walk = reading.walks[0]
    relations = " ".join(worded(relation, pack) for relation in walk.path.relations)
    said = fold(" ".join(f"{worded(t.relation, pack)} {t.object}" for t in walk.triples), pack)
    picks = walk.path.other or any(step.backward for step in walk.path.steps)
    return any(
        not holds(said, found[0], pack)
        and not ("unless" in rule and re.search(rule["unless"], relations))
        for rule in pack.rules("graph_answering")["conditions"]
        if picks or not rule.get("among_several")
        for found in re.finditer(rule["asked"], reading.question)
    )


def _is_turned(reading: Reading, pack: Pack) -> bool:
    """甲的师傅 is not someone whose 师傅 is 甲, though 甲的配偶 is."""
    path = reading.walks[0].path
    if path.other or not path.steps[0].backward:
        return False
    rules, relation = pack.rules("graph_answering"), worded(path.steps[0].relation, pack)
    parts = {"start": rules["paths"]["masks"][0], "relation": gap(pack).join(relation.split())}
    forms = (fold(form.format_map(parts), pack) for form in rules["questions"]["possessed"])
    is_asked = any(holds(reading.question, form, pack) for form in forms)
    return is_asked and path.conversed(pack).steps[0] != Step(relation)


def _widens(reading: Reading, pack: Pack) -> bool:
    """Out to a value and back finds all who share it, which nobody asks without saying so."""
    steps = reading.walks[0].path.steps
    out_and_back = [step.backward for step in steps] == [False, True]
    return out_and_back and named_share(steps[0].relation, reading.question, pack) < 0.5


def _is_of_another_sort(reading: Reading, pack: Pack) -> bool:
    """A date does not say where."""
    return any(
        re.search(rule["asked"], reading.question)
        and all(re.fullmatch(rule["found"], value) for value in reading.walks[0].found)
        for rule in pack.rules("graph_answering")["mismatches"]
    )


def _is_asked_otherwise(reading: Reading, pack: Pack) -> bool:
    """Where a thing is made is not who makes it. Only labelled wordings can show that."""
    path = reading.walks[0].path
    is_labelled = fold(worded(path.steps[-1].relation, pack), pack) in shipped(pack).askings
    return is_labelled and not path.other and asks_otherwise(path.steps[-1], reading.question, pack)


def _features(reading: Reading, readings: Sequence[Reading], pack: Pack) -> dict[str, float]:
    walk = reading.walks[0]
    relations = [worded(relation, pack) for relation in walk.path.relations]
    rivals = [other.odds for other in readings if other.walks[0].found.keys() != walk.found.keys()]
    lead = reading.odds - max(rivals, default=-math.inf)
    name_length = sum(mention.length for mention in reading.mentions)
    said = fold(gap(pack).join(relations), pack)
    shares = _named_shares(relations, reading.question, pack)
    # A question that offers the value for checking has every reason to name it.
    offered = fold(" ".join(walk.found), pack) if is_yes_or_no(reading.question, pack) else ""
    is_chain = len(walk.path.steps) > 1
    features = {
        "bias": 1.0,
        "odds": reading.odds,
        "lead": max(-FURTHEST_BEHIND, min(lead, FURTHEST_AHEAD)),
        "named": min(shares),
        "likeness": reading.likeness,
        "unexplained": min(_unexplained(reading.question, said, pack), MOST_UNEXPLAINED),
        "name_share": name_length / (name_length + len(reading.question)),
        "other_names": sum(
            not _is_said(n, said + gap(pack) + offered, pack) for n in reading.other_names
        ),
        "echo": all(holds(reading.question, fold(v, pack), pack) for v in walk.found),
        "chain": is_chain,
        "chain_likeness": is_chain * reading.likeness,
        "last_hop_named": is_chain * shares[-1],
        "intersection": walk.path.other is not None,
        "backward": walk.path.steps[-1].backward and not walk.path.other,
    }
    return features | _cue_features(reading, offered, pack) if has_cues(pack) else features


def _cue_features(reading: Reading, offered: str, pack: Pack) -> dict[str, float]:
    """The same signs and some more, judged by the ways in which people ask for a relation."""
    path, masks = reading.walks[0].path, pack.rules("graph_answering")["paths"]["masks"]
    shares, left = cued(path.relations, reading.question, pack)
    left -= set(units(" ".join([offered, *reading.other_names]), pack))
    is_chain, is_search = len(path.steps) > 1, path.steps[0].backward and len(path.steps) == 1
    # A value can say its own relation: "Which products are green?"
    is_implied = is_search and not any(start.facts for start in reading.walks[0].starts[:1])
    return {
        "named": min(shares),
        "last_hop_named": is_chain * shares[-1],
        "unexplained": min(len(left), MOST_UNEXPLAINED),
        "explained": not left,
        "other_relation": bool(left & relation_words(pack)),
        "wholly_named": min(shares) == 1,
        "implied": is_implied and not left,
        "placed": is_placed(path.steps[0], reading.question, masks[0], pack),
    }


def _is_said(name: str, text: str, pack: Pack) -> bool:
    return holds(stemmed(text, pack), stemmed(name, pack), pack)


def _named_shares(relations: Sequence[str], question: str, pack: Pack) -> list[float]:
    """One word of the question cannot speak for two relations."""
    shares = []
    for relation in relations:
        shares.append(named_share(relation, question, pack))
        question = question.replace(fold(relation, pack), "", 1)
    return shares


def _unexplained(question: str, said: str, pack: Pack) -> int:
    """The words of the question that share little with the path."""
    fillers = stop_words(pack) | set(pack.rules("graph_answering")["questions"]["fillers"].split())
    content = (word for word in words(question, pack) if len(word) > 1 and word not in fillers)
    return sum(named_share(word, said, pack) < 0.5 for word in content)
