"""How likely it is that a reading gives the right answer."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.graph.answering.hints import named_share
from wenqu.graph.answering.readings import Reading
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.terms import stop_words, words

# Beyond these, more of a feature tells nothing new.
WIDEST_LEAD = 6.0
MOST_UNEXPLAINED = 6


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    features: dict[str, float]
    confidence: float


def best_reading(readings: Sequence[Reading], pack: Pack) -> Verdict | None:
    weights = pack.rules("graph_answering")["confidence"]["weights"]
    verdicts = []
    for reading in readings:
        if not leaves_a_condition(reading, pack):
            features = _features(reading, readings, pack)
            total = sum(weights[name] * value for name, value in features.items())
            verdicts.append(Verdict(reading, features, 1 / (1 + math.exp(-total))))
    return max(verdicts, key=lambda verdict: verdict.confidence, default=None)


def leaves_a_condition(reading: Reading, pack: Pack) -> bool:
    """Whether the question has a year, a denial or the like of which the triples say nothing."""
    walk = reading.walks[0]
    relations = " ".join(_relations(reading))
    said = fold(" ".join(f"{t.relation} {t.object}" for t in walk.triples), pack)
    picks = walk.path.other or any(step.backward for step in walk.path.steps)
    return any(
        found[0] not in said and not ("unless" in rule and re.search(rule["unless"], relations))
        for rule in pack.rules("graph_answering")["conditions"]
        if picks or not rule.get("among_several")
        for found in re.finditer(rule["asked"], reading.question)
    )


def _features(reading: Reading, readings: Sequence[Reading], pack: Pack) -> dict[str, float]:
    values, relations = reading.walks[0].found.keys(), _relations(reading)
    rivals = [other.odds for other in readings if other.walks[0].found.keys() != values]
    lead = reading.odds - max(rivals, default=-math.inf)
    name_length = sum(mention.length for mention in reading.mentions)
    return {
        "bias": 1.0,
        "odds": reading.odds,
        "lead": max(-WIDEST_LEAD, min(lead, WIDEST_LEAD)),
        "named": min(named_share(relation, reading.question, pack) for relation in relations),
        "unexplained": min(_unexplained(reading, pack), MOST_UNEXPLAINED),
        "name_share": name_length / (name_length + len(reading.question)),
    }


def _unexplained(reading: Reading, pack: Pack) -> int:
    """The words of the question that share nothing with the path or with what it finds."""
    said = set(fold("".join(_relations(reading)) + reading.walks[0].sample, pack))
    content = (w for w in words(reading.question) if len(w) > 1 and w not in stop_words(pack))
    return sum(said.isdisjoint(word) for word in content)


def _relations(reading: Reading) -> list[str]:
    path = reading.walks[0].path
    return [step.relation for step in (*path.steps, path.other) if step]
