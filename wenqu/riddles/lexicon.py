"""The words that can be answers: characters, idioms, and everyday things with descriptions."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import hypot, log

from wenqu.packs import Pack
from wenqu.riddles.dictionary import load_dictionary
from wenqu.riddles.forms import forms
from wenqu.riddles.hints import CHARACTER, IDIOM, Hint
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap, listed
from wenqu.text.terms import stem, stop_words, words

COMMON_CHARACTERS = 3500
FILE = "riddle_solving_things.txt"


class Lexicon:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._members: dict[str, list[str]] = {CHARACTER: [], IDIOM: []}
        if CHARACTER in pack.rules("riddle_solving")["routes"]:
            dictionary = load_dictionary(pack)
            self._members[CHARACTER] = dictionary.characters[:COMMON_CHARACTERS]
            self._members[IDIOM] = sorted(dictionary.idioms)
        self._idioms = frozenset(self._members[IDIOM])
        self._kinds: dict[str, set[str]] = {}
        self._glosses: dict[str, str] = {}
        self._usual: dict[str, str] = {}
        for kind, names, gloss in _entries(pack):
            self._members.setdefault(kind, []).append(names[0])
            for name in names:
                self._kinds.setdefault(name, set()).add(kind)
                self._glosses.setdefault(name, gloss)
                self._usual.setdefault(name, names[0])
        self.things = sorted(set(self._usual.values()))
        self._spread = Counter(gram for word in self.things for gram in self._grams(word))
        self._weights: dict[str, dict[str, float]] = {}

    def kinds(self, word: str) -> set[str]:
        return self._kinds.get(self._entry(word)) or ({IDIOM} if word in self._idioms else set())

    def gloss(self, word: str) -> str:
        return self._glosses.get(self._entry(word), "")

    def usual_name(self, word: str) -> str:
        """西红柿 for 番茄."""
        return self._usual.get(self._entry(word), word)

    def gloss_weights(self, word: str) -> dict[str, float]:
        """The grams of its description, the rarer the heavier, at unit length."""
        if (word := self._entry(word)) not in self._glosses:
            return {}
        if word not in self._weights:
            found = sorted(self._grams(word))
            raw = {gram: log(len(self.things) / max(1, self._spread[gram])) for gram in found}
            norm = hypot(*raw.values()) or 1
            self._weights[word] = {gram: weight / norm for gram, weight in raw.items()}
        return self._weights[word]

    def candidates(self, hint: Hint) -> list[str]:
        """A hint's categories overlap too much to rule a thing out, so they only rank things."""
        if CHARACTER in hint.kinds or IDIOM in hint.kinds:
            found = self._members[hint.kinds[0]]
        elif hint.kinds:
            found = self.things
        else:
            found = [*self.things, *self._members[CHARACTER if not hint.topic else IDIOM]]
        return [word for word in found if hint.length in (None, length_of(word))]

    def _entry(self, word: str) -> str:
        """The form of it that is listed, if any is."""
        if word in self._usual:
            return word
        return next((form for form in forms(word, self._pack) if form in self._usual), word)

    def _grams(self, word: str) -> set[str]:
        gloss = fold(self.gloss(word), self._pack)
        return set(telling_words(gloss, self._pack)) if gap(self._pack) else grams(self.gloss(word))


@cache
def load_lexicon(pack: Pack) -> Lexicon:
    return Lexicon(pack)


def length_of(word: str) -> int:
    return len(re.sub(r"[ '-]", "", word))


def telling_words(folded: str, pack: Pack) -> dict[str, str]:
    """By their stems. These are the grams of a language that sets its words apart."""
    stop = stop_words(pack)
    return {stem(word, pack): word for word in words(folded, pack) if word not in stop}


def grams(text: str) -> set[str]:
    """Characters, and pairs of them."""
    runs = re.findall(r"\w+", text)
    return {run[i : i + size] for run in runs for size in (1, 2) for i in range(len(run))}


def _entries(pack: Pack) -> Iterator[tuple[str, list[str], str]]:
    """Under a `[category]`, each line is names joined by slashes, a space and a description."""
    kind = ""
    for line in (pack.folder / FILE).read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            names, gloss = line.split(" ", 1)
            yield kind, listed(fold(names, pack).replace("/", " ")), gloss
