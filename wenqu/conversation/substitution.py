"""那广东呢: finding the words of the last question that the new ones replace."""

import re
from collections.abc import Iterator
from itertools import accumulate

from wenqu.conversation.topic import is_generic, topic_of
from wenqu.packs import Pack
from wenqu.questions.matcher import senses
from wenqu.search.encoder import Encoder
from wenqu.text.numbers import numbers_in
from wenqu.text.overlap import units
from wenqu.text.phrases import gap, holds, scaled
from wenqu.text.places import place_spans
from wenqu.text.terms import segments, words

MOST_WORDS = 5
TRIED = 2
# Likeness is a cosine plus these, and below the last nothing is replaced.
SAME_KIND, IN_SLOT, SHARED_END, LENGTH_APART, LEAST = 0.4, 0.25, 0.15, 0.03, 0.45


def substitutions(new: str, before: str, pack: Pack) -> list[str]:
    """The last question with `new` in it, likeliest first."""
    for start, end in place_spans(new, pack)[-1:]:
        if end == len(new) and len(words(new[:start], pack)) <= 1:
            return [before[:a] + new[start:] + before[b:] for a, b in place_spans(before, pack)[:1]]
    apart = scaled(4, pack) + len(new) // 2
    spans = [(a, b) for a, b in _phrases(before, pack) if abs(b - a - len(new)) <= apart]
    own, *others = Encoder(pack).encode_all([new, *(before[a:b] for a, b in spans)])
    likeness = {
        (a, b): float(own @ vector)
        + _likeness(new, before[a:b], pack)
        + IN_SLOT * _fills_last_slot(before, (a, b), pack)
        for vector, (a, b) in zip(others, spans, strict=True)
    }
    best = sorted((span for span in spans if likeness[span] >= LEAST), key=lambda s: -likeness[s])
    topic = topic_of(before, pack)
    whole = [before.replace(topic, new, 1)] if _may_be_topic(new, topic, pack) else []
    # 十六岁以上 goes as a whole, when 未满十六岁 comes in.
    rules = pack.rules("conversation")["follow_up"]
    old_limit = rules["limit"] if re.search(rules["bounded"], new) else "^"
    swapped = [before[:a] + new + re.sub(old_limit, "", before[b:]) for a, b in best[:TRIED]]
    return swapped + whole


def _fills_last_slot(question: str, span: tuple[int, int], pack: Pack) -> bool:
    slot = pack.rules("conversation")["follow_up"]["slot"]
    return bool(re.search(slot, question[: span[0]])) and not words(question[span[1] :], pack)


def _may_be_topic(new: str, topic: str, pack: Pack) -> bool:
    return not is_generic(new, pack) and len(topic) <= 3 * len(new)


def _phrases(folded: str, pack: Pack) -> Iterator[tuple[int, int]]:
    """Runs of whole words that hold no part of the asking."""
    edges = [0, *accumulate(map(len, segments(folded, pack)))]
    asking = f"{pack.rules('reading')['open']}|{pack.rules('reading')['polar']}|[,?。]"
    taken = [found.span() for found in re.finditer(asking, folded)]
    particle = pack.rules("conversation")["follow_up"]["particle"]
    most = MOST_WORDS * (1 + len(gap(pack)))
    for number, start in enumerate(edges):
        for end in edges[number + 1 : number + 1 + most]:
            own = segments(folded[start:end], pack) if gap(pack) else folded[start:end]
            is_loose = any(re.match(particle, outer) for outer in (own[0], own[-1]))
            if not is_loose and not any(a < end and b > start for a, b in taken):
                yield start, end


def _likeness(new: str, old: str, pack: Pack) -> float:
    numbered = bool(numbers_in(new, pack)), bool(numbers_in(old, pack))
    kinds = zip(senses(new, pack), senses(old, pack), strict=True)
    same_kind = all(numbered) or any(one and other for one, other in kinds)
    own, other = units(new, pack), units(old, pack)
    ends = (own[:1] == other[:1]) + (own[-1:] == other[-1:])
    return (
        SAME_KIND * (same_kind - (numbered[0] != numbered[1]) / 2)
        + SHARED_END * ends
        - LENGTH_APART * abs(len(new) - len(old)) / scaled(1, pack)
        - (holds(new, old, pack) and not numbered[0]) * SHARED_END
    )
