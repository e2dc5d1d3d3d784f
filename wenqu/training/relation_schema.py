"""Questions of one and two hops, counts and intersections, composed from labelled wordings."""

import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from wenqu.graph.answering.path import Path, Step
from wenqu.graph.words import inflected
from wenqu.packs import Pack
from wenqu.training.labelled import LABELS
from wenqu.training.relation_cases import Case, Option

NAME = "#"
# What is said of the subjects, in its other forms.
INFLECTED = {
    "V": ("P", "plural"),
    "W": ("Q", "plural"),
    "T": ("P", "relative"),
    "U": ("P", "plural:relative"),
}


@dataclass(frozen=True)
class Relation:
    subjects: str
    object: str
    names: list[str]
    phrases: list[str]
    questions: list[str]
    predicates: list[str]


@dataclass(frozen=True)
class Hop:
    """A relation under one of its names, taken in one direction, from and to a kind of thing."""

    relation: Relation
    step: Step
    start: str
    end: str


class Composer:
    def __init__(self, pack: Pack) -> None:
        path = LABELS / pack.language / "relations" / "schema.toml"
        self.forms = tomllib.loads(path.read_text("utf-8"))
        self.first, self.second = pack.rules("graph_answering")["paths"]["masks"]
        rows = (row.split("|") for row in self.forms["relations"])
        relations = [Relation(row[0], row[1], *map(self._split, row[2:])) for row in rows]
        self.hops = [
            hop
            for r in relations
            for kind in r.subjects
            for name in r.names
            for hop in (
                Hop(r, Step(name), kind, r.object),
                Hop(r, Step(name, True), r.object, kind),
            )
            if r.predicates or not hop.step.backward
        ]
        self.pack = pack

    def cases(self, rounds: int) -> Iterator[Case]:
        for _ in range(rounds):
            for make in (self._one, self._one, self._two, self._two, self._two, self._both):
                yield from make(random.choice(self.hops))
            yield from self._of_class(random.choice(self.hops))
            yield from self._aside(random.choice([h for h in self.hops if not h.step.backward]))

    def _one(self, hop: Hop) -> Iterator[Case]:
        wrong = [self._option(rival) for rival in self._rivals(hop, 3)]
        wrong.insert(1, self._turned(hop))
        wrong[2:2] = [self._option(hop, after) for after in self._after(hop, 1 + hop.step.backward)]
        for before in self._rivals(hop, 4):
            same = [h for h in self.hops if h.start == before.end and h.step == hop.step]
            wrong[1:1] = [self._option(before, after) for after in same[:1]]
        yield Case(self.dress(self._ask(hop, self.first)), self._option(hop), wrong)

    def _two(self, hop: Hop) -> Iterator[Case]:
        for last in self._after(hop, 1) if self._has_phrase(hop) else ():
            wrong = [self._option(hop), self._option(last)]
            wrong += [self._option(hop, rival) for rival in self._rivals(last, 2)]
            wrong[3:3] = [self._option(rival, last) for rival in self._rivals(hop, 1)]
            wrong += [self._option(last, hop), *map(self._option, self._rivals(hop, 1))]
            question = self.dress(self._ask(last, self._phrase(hop)))
            yield Case(question, self._option(hop, last), wrong)

    def _both(self, hop: Hop) -> Iterator[Case]:
        others = [h for h in self.hops if h.end == hop.end and h.relation != hop.relation]
        others = [h for h in others if h.step.backward]
        if not hop.step.backward or not others:
            return
        other = random.choice(others)
        said = self.fill("boths", hop.end, P=self._say(hop, NAME), Q=self._say(other, self.second))
        question = self.dress(said.replace(NAME, self.first))
        rival, second_rival = random.choice(others), random.choice(others)
        pairs = [(hop, other), (other, hop), (rival, other), (hop, second_rival)]
        options = [Option(Path((a.step,), b.step), self._sample(hop.end)) for a, b in pairs]
        same = [False, False, False, second_rival.relation == other.relation]
        yield Case(
            question, options[0], [o for o, s in zip(options, same, strict=True) if not s][1:]
        )
        # With one name left in the question, a path from the other alone ignores a condition.
        if random.random() < 0.5:
            alone = question.replace(self.second, self._sample(other.start))
            yield Case(alone, None, self._halves(hop, other))
        else:
            alone = question.replace(self.first, self._sample(hop.start))
            yield Case(alone.replace(self.second, self.first), None, self._halves(other, hop))

    def _of_class(self, hop: Hop) -> Iterator[Case]:
        backward = [h for h in self.hops if h.step.backward and h.end == hop.end]
        classes = [h for h in backward if h.relation.names[0] in self.forms["classes"]]
        others = [h for h in backward if h not in classes]
        if not classes or not others:
            return
        kind, (said, rival) = random.choice(classes), random.choices(others, k=2)
        question = self.fill("of_class", hop.end, P=self._say(said, NAME))
        pairs = [(said, kind), (kind, said), (rival, kind)][: 2 + (rival.relation != said.relation)]
        if question.index(self.second) < question.index(NAME):
            question = question.replace(self.second, self.first).replace(NAME, self.second)
            pairs = [(b, a) for a, b in pairs]
        right, *wrong = (Option(Path((a.step,), b.step), self._sample(hop.end)) for a, b in pairs)
        yield Case(self.dress(question.replace(NAME, self.first)), right, wrong)
        if random.random() < 0.5:
            alone = self.fill("of_class", hop.end, P=self._say(said, self._sample(said.start)))
            yield Case(alone.replace(self.second, self.first), None, self._halves(kind, said))

    def _halves(self, hop: Hop, ignored: Hop) -> list[Option]:
        """One condition of two, alone and with the other mistaken for a second hop."""
        onward = Path((hop.step, Step(ignored.step.relation)))
        return [self._option(hop), Option(onward, self._sample(ignored.start))]

    def _aside(self, hop: Hop) -> Iterator[Case]:
        right, wrong = self._option(hop), [self._option(r) for r in self._rivals(hop, 3)]
        form = random.choice(["beside", "beside", "beside", "checks", "object_counts", "shared"])
        value = random.choice([right.sample, self._sample(hop.end)])
        uncounted = form == "object_counts" and hop.end not in self.forms["counted"]
        if uncounted or not self.nouns([hop.step.relation]):
            return
        question = self.fill(form, hop.end, R=hop.step.relation, O=value).replace(NAME, self.first)
        if form == "beside":
            yield Case(self.dress(question), None, [right, *wrong[:1]])
        elif form == "shared":
            paths = [Option(Path(o.path.steps, o.path.steps[0]), o.sample) for o in (right, *wrong)]
            yield Case(self.dress(question), paths[0], paths[1:])
        else:
            yield Case(self.dress(question), right, wrong)

    def _ask(self, hop: Hop, name: str) -> str:
        if hop.step.backward:
            forms = ["lists", "lists", "counts"] + ["people"] * (hop.end == self.forms["person"])
            if name == self.first:
                forms += ["class_lists"] * 4 * (hop.relation.names[0] in self.forms["classes"])
                forms += ["holdings"] * 2 * (hop.relation.names[0] in self.forms["holders"])
            return self.fill(random.choice(forms), hop.end, P=self._say(hop, name))
        if random.random() < 0.6 or not self._has_phrase(hop):
            return random.choice(hop.relation.questions).replace(NAME, name)
        phrase, asking = self._phrase(hop, name), random.choice([self._word(hop.end, 2)] * 4 + [""])
        return asking.replace(NAME, phrase) if NAME in asking else phrase + asking

    def _phrase(self, hop: Hop, name: str = "") -> str:
        name = name or self.first
        if hop.step.backward:
            parts = {"T": inflected(self._say(hop, name), "relative", self.pack)}
            return _filled(self.forms["bearer"], parts | {"N": self._word(hop.end, 0)})
        nouns = self.nouns([hop.step.relation, *hop.relation.names])
        noun = random.choice(nouns) if nouns else ""
        plain = [form.replace("R", noun) for form in self.forms["possessed"] if noun] * 2
        return random.choice(plain + hop.relation.phrases).replace(NAME, name)

    def nouns(self, names: list[str]) -> list[str]:
        return [name for name in names if not re.search(self.forms["verb"], name)]

    def _has_phrase(self, hop: Hop) -> bool:
        return bool(hop.step.backward or hop.relation.phrases or self.nouns(hop.relation.names))

    def _say(self, hop: Hop, name: str) -> str:
        having = random.choice(self.forms["having"])
        plain = [having.replace("R", noun) for noun in self.nouns([hop.step.relation])]
        return random.choice(plain + hop.relation.predicates * 2).replace(NAME, name)

    def fill(self, form: str, kind: str, **parts: str) -> str:
        parts |= {"N": self._word(kind, 0), "M": self._word(kind, 1)}
        for letter, (source, forms) in INFLECTED.items():
            parts[letter] = inflected(parts.get(source, ""), forms, self.pack)
        return inflected(_filled(random.choice(self.forms[form]), parts), "tidy", self.pack)

    def dress(self, question: str) -> str:
        opening, ending = (random.choice(self.forms[form]) for form in ("openings", "endings"))
        return f"{opening}{question}{ending}"

    def _word(self, kind: str, column: int) -> str:
        return str(random.choice(self._split(self.forms["kinds"][kind].split("|")[column])))

    def _split(self, text: str) -> list[str]:
        return [each for each in text.split(self.forms["separator"]) if each]

    def _sample(self, kind: str) -> str:
        return self._word(kind, 3)

    def _option(self, *hops: Hop) -> Option:
        return Option(Path(tuple(hop.step for hop in hops)), self._sample(hops[-1].end))

    def _turned(self, hop: Hop) -> Option:
        return Option(
            Path((Step(hop.step.relation, not hop.step.backward),)), self._sample(hop.start)
        )

    def _after(self, hop: Hop, count: int) -> list[Hop]:
        """Only named things have relations of their own."""
        if not any(h.start == hop.end and not h.step.backward for h in self.hops):
            return []
        onward = [h for h in self.hops if h.start == hop.end and h.relation != hop.relation]
        weights = [1 if h.step.backward else 6 for h in onward]
        return random.choices(onward, weights, k=count)

    def _rivals(self, hop: Hop, count: int) -> list[Hop]:
        """Other hops from the same kind of thing, first those that end at the same kind."""
        taken = set(hop.relation.names)
        for line in map(self._split, self.forms["close"]):
            taken |= set(line) if hop.relation.names[0] in line else set()
        rivals = [
            h for h in self.hops if h.start == hop.start and taken.isdisjoint(h.relation.names)
        ]
        rivals = [h for h in rivals if not self._converse(h, hop)]
        drawn = random.sample(rivals, min(len(rivals), 4 * count))
        return sorted(drawn, key=lambda rival: rival.end != hop.end)[:count]

    def _converse(self, one: Hop, other: Hop) -> bool:
        """创办 may well be 创办人 read backward, so neither is wrong for the other."""
        turned = one.step.backward != other.step.backward
        return turned and one.end == other.end


def _filled(wording: str, parts: dict[str, str]) -> str:
    """Each of its capital letters stands for a part."""
    return "".join(parts.get(letter, letter) for letter in wording)
