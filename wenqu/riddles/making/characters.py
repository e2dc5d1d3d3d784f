"""Riddles that take one character apart, or put one together.

Only characters that are a well-known radical and one whole, familiar character are used: the
component table takes the others apart by likeness, which a player could not be expected to see.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from wenqu.packs import Pack
from wenqu.riddles.dictionary import load_dictionary
from wenqu.riddles.glyphs import STROKES, components, full_form, made_of, parts, splits
from wenqu.riddles.making.draft import DISTRACTORS, Draft


@dataclass(frozen=True)
class Compound:
    character: str
    radical: str
    body: str


def character_riddles(pack: Pack, rng: Random) -> Iterator[Draft]:
    """One riddle for each character that can have one, in random order."""
    return _Maker(pack, rng).drafts()


def lookalikes(character: str, pack: Pack) -> list[list[str]]:
    """For each of its parts, the common characters that have it, but not all its other parts."""
    own = set(map(full_form, components(character)))
    groups = [_by_part(pack).get(full_form(part), []) for part in components(character)]
    return [
        [other for other in group if not own <= parts(other) | {other} and other != character]
        for group in groups
    ]


@cache
def _by_part(pack: Pack) -> dict[str, list[str]]:
    index = defaultdict(list)
    for character in sorted(_familiar(pack)):
        for part in set(map(full_form, components(character))) - STROKES:
            index[part].append(character)
    return dict(index)


@cache
def _familiar(pack: Pack) -> frozenset[str]:
    rules = pack.rules("riddle_making")["characters"]
    known = [c for c in load_dictionary(pack).characters if _level(c, pack) == 1]
    return frozenset(known[: rules["familiar"]]) - set(rules["unsuitable"])


def _level(character: str, pack: Pack) -> int | None:
    """1 for the commonest characters of the national standard, 2 for its others."""
    rules = pack.rules("riddle_making")["characters"]
    with suppress(UnicodeEncodeError):
        return 1 if character.encode(rules["standard"])[0] < rules["level_2"] else 2
    return None


class _Maker:
    def __init__(self, pack: Pack, rng: Random) -> None:
        self.rules, self.rng = pack.rules("riddle_making")["characters"], rng
        self.pack = pack
        self.radicals: dict[str, dict[str, Any]] = self.rules["radicals"]
        self.familiar = _familiar(pack)
        self.by_body: dict[str, list[Compound]] = defaultdict(list)
        self.by_radical: dict[str, list[Compound]] = defaultdict(list)
        for compound in filter(None, map(self._compound, sorted(self.familiar))):
            self.by_body[compound.body].append(compound)
            self.by_radical[compound.radical].append(compound)

    def drafts(self) -> Iterator[Draft]:
        compounds = (compound for own in self.by_body.values() for compound in own)
        answers: list[str | Compound] = [*self.by_body, *compounds]
        self.rng.shuffle(answers)
        given = set()
        for answer in answers:
            draft = self._body(answer) if isinstance(answer, str) else self._whole(answer)
            if draft and len(draft.distractors) == DISTRACTORS and draft.answer not in given:
                given.add(draft.answer)
                yield draft

    def _compound(self, character: str) -> Compound | None:
        if character in self.rules["irregular"]:
            return None
        for radical, body, *more in splits(character):
            if not more and radical in self.radicals and radical != body:
                is_whole = body in self.familiar and body not in STROKES
                return Compound(character, radical, body) if is_whole else None
        return None

    def _whole(self, answer: Compound) -> Draft | None:
        """Another character's radical is changed, or two characters each give a side."""
        kin = [other for other in self.by_body[answer.body] if other != answer]
        fitting = [c for c in made_of(answer.radical, answer.body) if _level(c, self.pack)]
        if not kin or fitting != [answer.character]:
            return None
        source = self.rng.choice(kin)
        donors = [d for d in self.by_radical[answer.radical] if d != answer and self._is_beside(d)]
        words = {"answer": answer.character, "radical": answer.radical, "body": answer.body}
        words |= {"source": source.character, "lost": source.radical}
        if donors and self._is_beside(source) and self._is_beside(answer) and self._one_in(3):
            words["donor"] = self.rng.choice(donors).character
            text, why = self.rng.choice(self.rules["sides"]), self.rules["sides_why"]
        else:
            text = self.rules["comma"].join(
                [self._say(source, "leaves"), self._say(answer, "comes")]
            )
            why = self.rules["swap_why"]
        near = [c.character for c in kin if c != source]
        far = [c.character for c in self.by_radical[answer.radical]]
        text = text.format(**words)
        return self._draft(text, answer.character, why.format(**words), near, far)

    def _body(self, body: str) -> Draft | None:
        """What two characters are left with when each loses its radical."""
        family = self.by_body[body]
        if len(family) < 2:
            return None
        pair = self.rng.sample(family, 2)
        phrases = [self._say(compound, "added") for compound in pair]
        sums = [self.rules["sum_why"].format(**vars(compound)) for compound in pair]
        near = [c.character for c in family]
        far = [c.body for compound in pair for c in self.by_radical[compound.radical]]
        return self._draft(self.rules["comma"].join(phrases), body, "".join(sums), near, far)

    def _draft(
        self, text: str, answer: str, why: str, near: list[str], far: list[str]
    ) -> Draft | None:
        if answer in text:
            return None
        shuffled = [*self.rng.sample(near, min(2, len(near))), *self.rng.sample(far, len(far))]
        wrong = [c for c in dict.fromkeys(shuffled) if c != answer and c not in text]
        return Draft(text, self.rules["category"], answer, tuple(wrong[:DISTRACTORS]), why)

    def _say(self, compound: Compound, move: str) -> str:
        radical = self.radicals[compound.radical]
        phrase: str = self.rng.choice(radical.get(move) or self.rules[move])
        return phrase.format(character=compound.character, name=radical["name"])

    def _is_beside(self, compound: Compound) -> bool:
        """Whether the radical is surely on the left."""
        return compound.radical in self.rules["always_left"]

    def _one_in(self, count: int) -> bool:
        return self.rng.randrange(count) == 0
