"""A way through the graph, and its wording for the scorer: the same in training and serving."""

from dataclasses import dataclass

from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.text.phrases import gap, scaled

SAMPLE_LENGTH = 16


@dataclass(frozen=True)
class Step:
    """From subject to object, or `backward` from object to subject."""

    relation: str
    backward: bool = False

    def word(self, start: str, pack: Pack) -> str:
        forms = pack.rules("graph_answering")["paths"]
        form: str = forms["backward" if self.backward else "forward"]
        relation = gap(pack).join(worded(self.relation, pack).split())
        return form.format(start=start, relation=relation)


@dataclass(frozen=True)
class Path:
    """`steps` lead from the first name; what they reach must also be `other` from the second."""

    steps: tuple[Step, ...]
    other: Step | None = None

    @property
    def relations(self) -> list[str]:
        return [step.relation for step in (*self.steps, self.other) if step]

    def conversed(self, pack: Pack) -> "Path":
        """With a backward step under its own name, where it has one: 父亲 backward is 子女."""
        names = pack.rules("graph_answering")["converses"]
        own = ((step, names.get(worded(step.relation, pack))) for step in self.steps)
        steps = (Step(name) if step.backward and name else step for step, name in own)
        return Path(tuple(steps), self.other)

    def word(self, pack: Pack) -> str:
        forms = pack.rules("graph_answering")["paths"]
        text: str = forms["masks"][0]
        for step in self.steps:
            text = step.word(text, pack)
        if self.other:
            text += forms["both"] + self.other.word(forms["masks"][1], pack)
        return text


def shown(sample: str, pack: Pack) -> str:
    """As much of a value that a path leads to as the scorer sees."""
    return sample[: scaled(SAMPLE_LENGTH, pack)]


def masked(question: str, spans: list[tuple[int, int]], pack: Pack) -> str:
    """The question with a mask for each name, so that the scorer judges the wording alone."""
    masks = pack.rules("graph_answering")["paths"]["masks"]
    for (start, end), mask in reversed(list(zip(sorted(spans), masks, strict=False))):
        question = question[:start] + mask + question[end:]
    return question
