"""Takes the names and the small talk out of a question, leaving its wording."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from wenqu.graph.asking.names import article, bare, rules
from wenqu.packs import Pack
from wenqu.text.normalise import fold, original_span
from wenqu.text.phrases import gap, spans_of

# People shorten names: 北京皇冠假日酒店 for 北京中关村皇冠假日酒店.
LEAST_SHARE = 0.6


def plain(question: str, pack: Pack) -> str:
    """你知道…是谁吗 becomes …是谁？"""
    wording = rules(pack)["wording"]
    question = question.strip()
    for pattern, replacement in wording["small_talk"]:
        question = re.sub(pattern, replacement, question)
    return question + str(wording["mark"])


def with_slots(text: str, slots: Mapping[str, str], pack: Pack, loosely: bool = False) -> str:
    """`slots` maps names to what replaces them. A name that the text lacks is passed over."""
    for name in sorted(slots, key=lambda name: -len(bare(name, pack))):
        folded = fold(text, pack)
        span = _exact(name, folded, pack)
        if not span and loosely and not gap(pack):
            span = _loose(fold(bare(name, pack), pack), folded)
        if span:
            start, end = original_span(text, span, pack)
            text = text[:start] + slots[name] + text[end:]
    return text


def filled(text: str, names: Mapping[str, str], pack: Pack) -> str:
    """`names` maps slots to what replaces them, in one pass: a name may hold a slot."""
    if not names:
        return text

    def name(slot: re.Match[str]) -> str:
        return article(names[slot[0]], slot.string[: slot.start()], pack) + names[slot[0]]

    text = re.sub("|".join(map(re.escape, names)), name, text)
    return re.sub(rules(pack)["names"]["doubled_quote"], r"\1", text)


def _exact(name: str, text: str, pack: Pack) -> tuple[int, int] | None:
    short = bare(name, pack)
    for spelling in (name, short, short.strip(rules(pack)["names"]["quotes"])):
        wanted = fold(spelling, pack)
        if wanted and (spans := spans_of(text, wanted, pack)):
            return spans[0]
    return None


def _loose(name: str, text: str) -> tuple[int, int] | None:
    blocks = [b for b in SequenceMatcher(None, name, text).get_matching_blocks() if b.size]
    shared = sum(block.size for block in blocks)
    if shared < max(2, LEAST_SHARE * len(name)):
        return None
    start, end = blocks[0].b, blocks[-1].b + blocks[-1].size
    return (start, end) if end - start <= shared + 2 else None
