"""Mends characters that an input method chose for their sound: 户照 for 护照. Text is folded."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from wenqu.answering.misspelling import with_words_mended
from wenqu.packs import Pack
from wenqu.text.places import is_place

MOST_SLIPS = 2
# A real word is taken for a slip only if mending it gives this many characters of a document.
PHRASE = 4


def respelt(question: str, texts: Sequence[str], known: Collection[str], pack: Pack) -> str:
    """A character gives way to one of the same sound that makes a word of the `texts`.

    `known` are words that the dictionary may lack.
    """
    everything = "\n".join(texts)
    if pack.rules("answering")["slips"] == "letters":
        return with_words_mended(question, everything, known, pack)
    rules = pack.rules("knowledge")
    kept = rules["respelling"]["never"] + "".join(known)
    for _ in range(MOST_SLIPS):
        found = [
            mended
            for start, word in _words(question)
            if len(word) == 1 or not (word in everything or is_place(word, pack))
            for place, typed in enumerate(word, start)
            if typed not in kept and re.match(rules["letters"], typed)
            for mended in _mendings(question, place, len(word) == 1, everything)
        ]
        if not found:
            break
        question = max(found)[-1]
    return question


def _mendings(
    question: str, place: int, is_stray: bool, everything: str
) -> Iterator[tuple[int, int, str]]:
    """Each with the length of the word that it makes, and how often the texts have that."""
    before, typed, after = question[:place], question[place], question[place + 1 :]
    left, right = re.escape(before[-1:] or "\0"), re.escape(after[:1] or "\0")
    for meant in set(re.findall(rf"(?<={left})\w|\w(?={right})", everything)) - {typed}:
        if sound(meant) != sound(typed):
            continue
        mended = before + meant + after
        start, word = max(each for each in _words(mended) if each[0] <= place)
        as_typed = question[start : start + len(word)]
        if len(word) == 1 or word not in everything or as_typed in everything:
            continue
        joins_up = is_stray and len(_words(mended)) < len(_words(question))
        if joins_up or any(phrase in everything for phrase in _phrases_over(mended, place)):
            yield len(word), everything.count(word), mended


def _phrases_over(text: str, place: int) -> list[str]:
    starts = range(max(0, place + 1 - PHRASE), min(place, len(text) - PHRASE) + 1)
    return [text[start : start + PHRASE] for start in starts]


def _words(text: str) -> list[tuple[int, str]]:
    """Only those of the dictionary: guessing would make a word of the slip."""
    import rjieba

    return [(start, word) for word, start, _ in rjieba.tokenize(text, "default", False)]


@lru_cache(maxsize=10_000)
def sound(character: str) -> str:
    from pypinyin import lazy_pinyin  # its tables are large, and most questions never need them

    return str(lazy_pinyin(character)[0])
