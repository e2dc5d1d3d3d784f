"""The writer's paraphrases and questions for forms, with what the checks say of each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.graph.asking.checks import faults, paraphrase_holds
from wenqu.graph.asking.form import Subgraph, atoms
from wenqu.graph.asking.names import rules
from wenqu.graph.asking.prompt import Paraphrase, paraphrase_prompt, question_prompt
from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.questions.writer import Prompt, Written, load_writer

BEAMS = 4


@dataclass(frozen=True)
class Candidate:
    """`text` has slots for its names."""

    text: str
    confidence: float
    faults: list[str]


def paraphrase_all(subgraphs: Sequence[Subgraph], pack: Pack) -> list[list[Paraphrase]]:
    """A sentence for each atomic subgraph, less those that fail the check."""
    prompts = [{a: paraphrase_prompt(a, s.form, pack) for a in atoms(s.form)} for s in subgraphs]
    written = _write([p for own in prompts for p in own.values()], Style.PARAPHRASE, 1, pack)
    found = [
        [Paraphrase(atom, w.text) for atom, prompt in own.items() for w in written[prompt][:1]]
        for own in prompts
    ]
    return [[p for p in own if paraphrase_holds(p, pack)] for own in found]


def candidates(
    subgraphs: Sequence[Subgraph], said: Sequence[Sequence[Paraphrase]], style: Style, pack: Pack
) -> list[list[Candidate]]:
    """For each subgraph, its questions, best first."""
    pairs = list(zip(subgraphs, said, strict=True))
    prompts = [question_prompt(s.form, s.answers, own, pack) for s, own in pairs]
    written = _write(prompts, style, BEAMS, pack)
    return [
        sorted(
            (_judged(w, subgraph, own, pack) for w in written[prompt]),
            key=lambda candidate: (len(candidate.faults), -candidate.confidence),
        )
        for (subgraph, own), prompt in zip(pairs, prompts, strict=True)
    ]


def _judged(
    written: Written, subgraph: Subgraph, said: Sequence[Paraphrase], pack: Pack
) -> Candidate:
    text = written.text.rstrip("?？") + rules(pack)["wording"]["mark"]
    found = faults(text, subgraph.form, subgraph.answers, said, pack)
    return Candidate(text, math.exp(written.score), found)


def _write(
    prompts: list[Prompt], style: Style, beams: int, pack: Pack
) -> dict[Prompt, list[Written]]:
    distinct = list(dict.fromkeys(prompts))
    found = load_writer(pack).write_all(distinct, {style: beams}) if distinct else []
    return {prompt: own[style] for prompt, own in zip(distinct, found, strict=True)}
