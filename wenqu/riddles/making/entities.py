"""Riddles that ask "what am I?", from triples or facts.

A graph knows little of the world, so a set of clues that fits one entity in it may fit many
outside. A riddle is therefore built on a telling clue: one that no other entity has, from a
relation whose values belong to one thing each.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from wenqu.graph.triple import Triple
from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.riddles.lexicon import telling_words
from wenqu.riddles.making.draft import DISTRACTORS, Draft
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap, holds, listed, scaled

CLUES, LONGEST_VALUE, LONGEST_NAME = 3, 16, 14
# A relation that the pack does not know is telling if it has this many values, nearly all distinct.
FEWEST_VALUES, DISTINCT = 8, 0.95
RIVALS_A_RELATION = 60


@dataclass(frozen=True, order=True)
class Clue:
    """`is_inverse` where the answer is the triple's object, and `value` its subject."""

    relation: str
    value: str
    is_inverse: bool = False


def triple_riddles(
    triples: Iterable[Triple], pack: Pack, rng: Random, aliases: Iterable[tuple[str, str]] = ()
) -> Iterator[Draft]:
    """One riddle for each entity that can have one, in random order."""
    rules = pack.rules("riddle_making")["triples"]
    rows = [(t.subject, _in_words(t.relation, pack), t.object) for t in triples]
    return _Maker(rows, aliases, rules, pack, rng).drafts()


def fact_riddles(facts: Iterable[Fact], pack: Pack, rng: Random) -> Iterator[Draft]:
    rules = pack.rules("riddle_making")["facts"]
    rows = [(fact.start, fact.relation, fact.end) for fact in facts]
    names = [
        (a, b) for start, r, end in rows if r == "Synonym" for a, b in [(start, end), (end, start)]
    ]
    worded = [row for row in rows if row[1] in rules["wording"]]
    return _Maker(worded, names, rules, pack, rng).drafts()


def _in_words(relation: str, pack: Pack) -> str:
    """birthPlace and Birth_Place are "birth place", where words are set apart."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", relation).lower() if gap(pack) else relation


class _Maker:
    def __init__(
        self,
        rows: list[tuple[str, str, str]],
        aliases: Iterable[tuple[str, str]],
        rules: dict[str, Any],
        pack: Pack,
        rng: Random,
    ) -> None:
        self.rules, self.pack, self.rng = rules, pack, rng
        self.longest_name = scaled(LONGEST_NAME, pack)
        self.clues: dict[str, set[Clue]] = defaultdict(set)
        self.fitting: dict[Clue, set[str]] = defaultdict(set)
        self.having: dict[str, list[str]] = defaultdict(list)
        self.names: dict[str, set[str]] = defaultdict(set)
        values, subjects = defaultdict(set), {row[0] for row in rows}
        for entity, name in aliases:
            self.names[entity].add(name)
        for subject, relation, value in sorted(set(rows)):
            self._note(subject, Clue(relation, value))
            self.having[relation].append(subject)
            values[relation].add(value)
            if relation in rules["inverse"] and value in subjects:
                self._note(value, Clue(relation, subject, is_inverse=True))
            if relation in rules["naming"]:
                self.names[subject].add(value)
        self.telling = set(rules["telling"]) | {
            relation
            for relation, own in values.items()
            if relation not in rules["wording"]
            and len(own) >= max(FEWEST_VALUES, DISTINCT * len(self.having[relation]))
        }

    def _note(self, entity: str, clue: Clue) -> None:
        self.clues[entity].add(clue)
        self.fitting[clue].add(entity)

    def drafts(self) -> Iterator[Draft]:
        entities = [entity for entity in sorted(self.clues) if len(entity) <= self.longest_name]
        self.rng.shuffle(entities)
        return filter(None, map(self._draft, entities))

    def _draft(self, entity: str) -> Draft | None:
        clues = self._chosen(entity)
        rivals = self._rivals(entity) if clues else []
        if len(rivals) < DISTRACTORS:
            return None
        phrases = self.rules["comma"].join(map(self._word, clues))
        because = [self._statement(entity, clue) for clue in clues]
        return Draft(
            self.rules["riddle"].format(clues=phrases),
            self._category(entity),
            entity,
            tuple(rivals),
            self.rules["why"].format(answer=entity, facts=self.rules["comma"].join(because)),
            tuple(name for name in sorted(self.names[entity]) if name not in phrases),
        )

    def _chosen(self, entity: str) -> list[Clue]:
        """From broad to telling, or none. A year or a figure tells only beside two other clues."""
        usable = [clue for clue in sorted(self.clues[entity]) if self._is_usable(entity, clue)]
        self.rng.shuffle(usable)
        telling = [c for c in usable if self.fitting[c] == {entity} and self._tells(c)]
        if not telling:
            return []
        chosen = [min(telling, key=_is_figure)]
        for clue in sorted(usable, key=_is_figure):
            if len(chosen) < CLUES and not any(self._repeats(clue, other) for other in chosen):
                chosen.append(clue)
        if len(chosen) < (CLUES if _is_figure(chosen[0]) else self.rules["fewest_clues"]):
            return []
        return [*sorted(chosen[1:], key=lambda clue: -len(self.fitting[clue])), chosen[0]]

    def _tells(self, clue: Clue) -> bool:
        return clue.is_inverse or clue.relation in self.telling

    def _repeats(self, clue: Clue, other: Clue) -> bool:
        related = any({clue.relation, other.relation} <= set(g) for g in self.rules["alike"])
        return related or clue.relation == other.relation or clue.value == other.value

    def _is_usable(self, entity: str, clue: Clue) -> bool:
        """Short, and not giving the name away."""
        gives_away = self._echoes(entity, clue) or holds(self._word(clue), entity, self.pack)
        return len(clue.value) <= scaled(LONGEST_VALUE, self.pack) and not gives_away

    def _echoes(self, entity: str, clue: Clue) -> bool:
        """Whether its value has a word of the name; or, without words, a character or two."""
        if gap(self.pack):
            own, said = (telling_words(fold(t, self.pack), self.pack) for t in (entity, clue.value))
            return not own.keys().isdisjoint(said)
        size = 1 if clue.relation in self.rules["naming"] or len(entity) < 3 else 2
        return any(entity[at : at + size] in clue.value for at in range(len(entity) - size + 1))

    def _rivals(self, entity: str) -> list[str]:
        """Of its kind and most like it. None has its telling clue."""
        own, category = self.clues[entity], self._category(entity)
        relations = {clue.relation for clue in own if not clue.is_inverse}
        near = {e for clue in own for e in islice(sorted(self.fitting[clue]), RIVALS_A_RELATION)}
        if not self.rules.get("rivals_share_a_clue"):
            near |= {e for relation in relations for e in self.having[relation][:RIVALS_A_RELATION]}
        likeness = {}
        for other in sorted(near):
            theirs = {clue.relation for clue in self.clues[other] if not clue.is_inverse}
            if self._category(other) == category and self._is_apart(entity, other):
                overlap = len(relations & theirs) / len(relations | theirs)
                likeness[other] = overlap + len(own & self.clues[other]) / len(own)
        return sorted(likeness, key=lambda other: -likeness[other])[:DISTRACTORS]

    def _is_apart(self, entity: str, other: str) -> bool:
        """Not the same thing, a kind or a part of it, or named in one of its clues."""
        if entity in other or other in entity or len(other) > self.longest_name:
            return False
        if ({entity} | self.names[entity]) & ({other} | self.names[other]):
            return False
        pairs = [(entity, other), (other, entity)]
        return not any(clue.value == b for a, b in pairs for clue in self.clues[a])

    def _category(self, entity: str) -> str:
        relations = {clue.relation for clue in self.clues[entity] if not clue.is_inverse}
        kinds = (kind for kind, signs in self.rules["categories"] if relations & set(listed(signs)))
        return str(next(kinds, self.rules["category"]))

    def _word(self, clue: Clue) -> str:
        wordings = self.rules["inverse" if clue.is_inverse else "wording"]
        if clue.relation not in wordings:
            for pattern, wording in self.rules.get("shapes", ()):
                if found := re.match(pattern, clue.relation):
                    return str(wording.format(words=found[1], value=clue.value))
        return str(wordings.get(clue.relation, self.rules["any"]).format(**vars(clue)))

    def _statement(self, entity: str, clue: Clue) -> str:
        if "stated" not in self.rules:
            me = self.rules.get("me")
            return self._word(clue).replace(me, entity, 1) if me else self._word(clue)
        subject, value = (clue.value, entity) if clue.is_inverse else (entity, clue.value)
        stated: str = self.rules["stated"]
        return stated.format(subject=subject, relation=clue.relation, value=value)


def _is_figure(clue: Clue) -> bool:
    return bool(re.search(r"\d", clue.value))
