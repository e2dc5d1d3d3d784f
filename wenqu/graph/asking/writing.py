"""Paraphrases, and questions from the writer, the pack and a rule, checked and ranked."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from wenqu.graph.asking.checks import faults, paraphrase_holds, share_said
from wenqu.graph.asking.composing import compose
from wenqu.graph.asking.consensus import agreement
from wenqu.graph.asking.doubts import adds_nothing, doubts
from wenqu.graph.asking.form import Edges, Form, Subgraph, atoms, one_hop
from wenqu.graph.asking.grammar import say
from wenqu.graph.asking.names import bare, relation_name, rules
from wenqu.graph.asking.prompt import (
    Paraphrase,
    form_slots,
    paraphrase_prompt,
    question_prompt,
    signature,
)
from wenqu.graph.asking.shipped import shipped
from wenqu.graph.asking.slotting import filled
from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.questions.writer import Prompt, Written, load_writer

BEAMS = 4
WORDINGS, NEAR_BEST = 3, 0.85

Origin = Literal["model", "shipped", "pattern"]
Votes = dict[Origin, Mapping[str, float]]


@dataclass(frozen=True)
class Candidate:
    """`text` has slots for its names, and `confidence` is its agreement with the others."""

    text: str
    origins: tuple[Origin, ...]
    confidence: float
    faults: list[str]
    doubts: list[str]

    @property
    def sound(self) -> bool:
        """A rule adds and cuts nothing, so it is not doubted."""
        return not self.faults and (not self.doubts or "pattern" in self.origins)


def as_good(confidences: Sequence[float]) -> int:
    """How many of these, best first, are near enough the best to serve as other wordings."""
    return sum(confidence >= NEAR_BEST * confidences[0] for confidence in confidences[:WORDINGS])


def paraphrase_all(subgraphs: Sequence[Subgraph], pack: Pack) -> list[list[Paraphrase]]:
    """A sentence for each atomic subgraph, less those that fail the check."""
    prompts = [{a: paraphrase_prompt(a, s.form, pack) for a in atoms(s.form)} for s in subgraphs]
    wanted = [prompt for own in prompts for atom, prompt in own.items() if not _known(atom, pack)]
    written = _write(wanted, Style.PARAPHRASE, 1, pack)
    found = [
        [
            Paraphrase(atom, _known(atom, pack) or "".join(w.text for w in written[prompt][:1]))
            for atom, prompt in own.items()
        ]
        for own in prompts
    ]
    pairs = zip(subgraphs, found, strict=True)
    return [[p for p in own if _faithful(p, subgraph, pack)] for subgraph, own in pairs]


def _faithful(paraphrase: Paraphrase, subgraph: Subgraph, pack: Pack) -> bool:
    """One that cut its relation short, or read more into it, would teach the question to."""
    atom, sentence = paraphrase.atom, paraphrase.sentence
    if rules(pack)["checks"]["plain_paraphrases"] and not subgraph.opening:
        given = " ".join(relation_name(edge.relation, pack) for edge in atom)
        if not adds_nothing(sentence, Form(atom), given, pack):
            return False
    whole = _known(atom, pack) or all(share_said(sentence, edge, (), pack) == 1 for edge in atom)
    return bool(whole) and paraphrase_holds(paraphrase, pack)


def candidates(
    subgraphs: Sequence[Subgraph], said: Sequence[Sequence[Paraphrase]], style: Style, pack: Pack
) -> list[list[Candidate]]:
    """For each subgraph, its questions, the most agreed on first."""
    every = zip(subgraphs, said, all_votes(subgraphs, said, style, pack), strict=True)
    return [ranked(votes, subgraph, own, pack) for subgraph, own, votes in every]


def all_votes(
    subgraphs: Sequence[Subgraph], said: Sequence[Sequence[Paraphrase]], style: Style, pack: Pack
) -> list[Votes]:
    pairs = list(zip(subgraphs, said, strict=True))
    prompts = [question_prompt(s.form, s.answers, own, pack, s.opening) for s, own in pairs]
    written, mark = _write(prompts, style, BEAMS, pack), rules(pack)["wording"]["mark"]
    found: list[Votes] = []
    for (subgraph, own), prompt in zip(pairs, prompts, strict=True):
        chances = {w.text.rstrip("?？") + mark: math.exp(w.score) for w in written[prompt]}
        votes: Votes = {"model": {text: chance / len(chances) for text, chance in chances.items()}}
        key = signature(subgraph.form, pack)
        if subgraph.opening == "full":
            votes["shipped"] = shipped(pack).lists.get(key, {})
        # A rule would give every name of a bare list, even those that it passes through.
        if not (subgraph.opening and chances):
            simple = len(subgraph.form.all_edges) == 1
            template = partial(_rule if simple else _template, pack=pack)
            votes["shipped"] = _shipped(key, style, pack)
            votes["pattern"] = {compose(subgraph, own, template, pack): 1}
        found.append(votes)
    return found


def ranked(
    votes: Votes, subgraph: Subgraph, said: Sequence[Paraphrase], pack: Pack
) -> list[Candidate]:
    weights: dict[str, float] = defaultdict(float)
    for origin, own in votes.items():
        for text, share in own.items():
            weights[text] += share * rules(pack)["votes"][origin]
    if subgraph.opening:
        return _ranked_freely(weights, votes, subgraph, pack)
    found = [
        Candidate(
            text,
            _origins(text, votes),
            score,
            faults(text, subgraph.form, subgraph.answers, said, pack),
            doubts(text, subgraph, said, pack),
        )
        for text, score in agreement(weights, pack).items()
    ]
    return sorted(found, key=lambda candidate: -candidate.confidence)


def _ranked_freely(
    weights: Mapping[str, float], votes: Votes, subgraph: Subgraph, pack: Pack
) -> list[Candidate]:
    """A bare list's wordings differ in which names they give, so these count by their length."""
    names = {slot: bare(str(name), pack) for name, slot in form_slots(subgraph.form, pack).items()}
    full = {text: filled(text, names, pack) for text in weights}
    scores = agreement({full[text]: weight for text, weight in weights.items()}, pack)
    found = [Candidate(text, _origins(text, votes), scores[full[text]], [], []) for text in full]
    return sorted(found, key=lambda candidate: -candidate.confidence)


def _origins(text: str, votes: Votes) -> tuple[Origin, ...]:
    return tuple(origin for origin, own in votes.items() if text in own)


def _known(atom: Edges, pack: Pack) -> str:
    key = "+".join(relation_name(edge.relation, pack) for edge in atom)
    return shipped(pack).sentences.get(key, "")


def _shipped(key: str, style: Style, pack: Pack) -> Mapping[str, float]:
    tables = [shipped(pack).forms, shipped(pack).templates][:: -1 if style is Style.TEMPLATE else 1]
    return tables[0].get(key) or tables[1].get(key, {})


def _rule(relation: str, objects: Sequence[str], pack: Pack) -> str:
    shape, slot = "question" if len(objects) < 2 else "question_of_many", _slot(pack)
    return say(shape, relation, objects, pack, s=slot) + str(rules(pack)["wording"]["mark"])


def _template(relation: str, objects: Sequence[str], pack: Pack) -> str:
    """For the last hop of a longer question, whose subject is a phrase."""
    subgraph = Subgraph(one_hop(_slot(pack), relation), tuple(objects))
    rule, known = _rule(relation, objects, pack), shipped(pack).templates
    votes: Votes = {"shipped": known.get(signature(subgraph.form, pack), {}), "pattern": {rule: 1}}
    good = (c.text for c in ranked(votes, subgraph, (), pack) if c.sound)
    opening = _slot(pack) if rules(pack)["literal"]["phrase_first"] else ""
    return next((text for text in good if text.startswith(opening)), rule)


def _slot(pack: Pack) -> str:
    return str(rules(pack)["prompt"]["slots"][0])


def _write(
    prompts: list[Prompt], style: Style, beams: int, pack: Pack
) -> dict[Prompt, list[Written]]:
    distinct = list(dict.fromkeys(prompts))
    found = load_writer(pack).write_all(distinct, {style: beams}) if distinct else []
    return {prompt: own[style] for prompt, own in zip(distinct, found, strict=True)}
