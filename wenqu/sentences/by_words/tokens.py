"""A text as whole words, with the phrases that change a rule's force each made one token."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache

from wenqu.packs import Pack
from wenqu.sentences.candidate import REMEMBERED_TEXTS
from wenqu.text.phrases import edge, listed
from wenqu.text.terms import stem, stop_words


class Kind(StrEnum):
    """Those up to LINK are tried in this order, and their patterns are the pack's."""

    LIMIT = "limit"
    CONDITION = "condition"
    NEGATION = "negation"
    MODAL = "modal"
    VERB = "verb"
    LINK = "link"
    NUMBER = "number"
    WORD = "word"
    LIGHT = "light"
    MARK = "mark"


@dataclass(frozen=True)
class Token:
    """Tokens with the same `key` say the same: the forms of a word, or a line of the pack."""

    kind: Kind
    key: str
    start: int
    end: int

    @property
    def is_content(self) -> bool:
        return self.kind in (Kind.WORD, Kind.NUMBER)


Tokens = Sequence[Token]


@lru_cache(REMEMBERED_TEXTS)
def tokens_of(folded: str, pack: Pack) -> Tokens:
    pattern, meanings = _reader(pack)
    tokens = []
    for found in pattern.finditer(folded):
        text = found[0]
        kind, key = meanings[found.lastgroup or ""]
        if kind is Kind.WORD and (spelt := _spelt_out(text, pack)) != text:
            own = tokens_of(spelt, pack)
            tokens += [replace(token, start=found.start(), end=found.end()) for token in own]
            continue
        if kind is Kind.WORD:
            kind, key = Kind.LIGHT if text in _light(pack) else kind, stem(text, pack)
        tokens.append(Token(kind, key or text.replace(",", "") or text, *found.span()))
    return tuple(tokens)


def content(tokens: Iterable[Token]) -> set[str]:
    return {token.key for token in tokens if token.is_content}


def keys(tokens: Iterable[Token], kind: Kind) -> list[str]:
    return [token.key for token in tokens if token.kind is kind]


@lru_cache(maxsize=10_000)
def _spelt_out(word: str, pack: Pack) -> str:
    for pattern, replacement in pack.rules("sentences")["check"]["contractions"]:
        word = re.sub(pattern, replacement, word)
    return word


@cache
def _reader(pack: Pack) -> tuple[re.Pattern[str], dict[str, tuple[Kind, str]]]:
    rules = pack.rules("sentences")["check"]
    lines = [
        (kind, name, f"(?:{own}){edge(pack)}")
        for kind in Kind
        for name, own in rules["force"].get(kind, {}).items()
    ]
    lines = [(kind, name, own.replace("{number}", rules["number"])) for kind, name, own in lines]
    lines += [(Kind.NUMBER, "", rules["number"]), (Kind.WORD, "", rules["word"])]
    lines += [(Kind.MARK, "", r"\S|\n")]
    pattern = "|".join(f"(?P<n{n}>{own})" for n, (_, _, own) in enumerate(lines))
    return re.compile(pattern), {f"n{n}": (kind, name) for n, (kind, name, _) in enumerate(lines)}


@cache
def _light(pack: Pack) -> frozenset[str]:
    return stop_words(pack) | {*listed(pack.rules("sentences")["check"]["light"])}
