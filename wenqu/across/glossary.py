"""A foreign question in the documents' words, one word or pair of words at a time."""

import json
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import join
from wenqu.text.terms import stems, stop_words, words


@dataclass(frozen=True)
class Gloss:
    """For each of the question's words of substance, what may stand for it; then all in a row."""

    question: str
    senses: list[list[str]]
    text: str

    @property
    def query(self) -> str:
        """The two together find more than either: the gloss by terms, the question by meaning."""
        return f"{self.question} {self.text}"


def glossary_file(pack: Pack, asker: Pack) -> Path:
    return pack.folder / f"glossary_{asker.language}.json"


def headwords(question: str, asker: Pack) -> list[str]:
    """Each stem, and after it the pair that it begins."""
    own = stems(fold(question, asker), asker)
    return [word for a, b in pairwise([*own, ""]) for word in (a, f"{a} {b}") if word[-1] != " "]


def gloss(question: str, pack: Pack, asker: Pack) -> Gloss:
    """Numbers and codes stand for themselves."""
    glossary, folded = _glossary(pack, asker), fold(question, asker)
    own, senses, said = stems(folded, asker), [], []
    for place, (word, stem) in enumerate(zip(words(folded, asker), own, strict=True)):
        pairs = (" ".join(own[start : start + 2]) for start in (max(0, place - 1), place))
        meant = [sense for head in (*pairs, stem) for sense in glossary.get(head, ())]
        meant = [word] if any(map(str.isdigit, word)) else meant
        said += meant
        if word not in stop_words(asker):
            senses.append(meant)
    return Gloss(question, senses, join(dict.fromkeys(said), pack))


@cache
def _glossary(pack: Pack, asker: Pack) -> dict[str, list[str]]:
    glossary: dict[str, list[str]] = json.loads(glossary_file(pack, asker).read_text("utf-8"))
    return glossary
