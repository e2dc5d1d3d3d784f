"""那广东呢: finding the words of the last question that the new ones replace."""

import re
from collections.abc import Iterator
from itertools import accumulate

from wenqu.conversation.topic import is_generic, topic_of
from wenqu.packs import Pack
from wenqu.search.encoder import Encoder
from wenqu.text.numbers import numbers_in
from wenqu.text.places import is_place
from wenqu.text.terms import segments

MOST_WORDS = 5
TRIED = 2
# Likeness is a cosine plus these, and below the last nothing is replaced.
SAME_KIND, SHARED_END, LENGTH_APART, LEAST = 0.4, 0.15, 0.03, 0.45


def substitutions(new: str, before: str, pack: Pack) -> list[str]:
    """The last question with `new` in it, likeliest first."""
    places = [word for word in segments(before) if is_place(word, pack)]
    if is_place(place := segments(new)[-1], pack) and len(segments(new)) <= 2:
        return [before.replace(old, place, 1) for old in places[:1]]
    spans = [s for s in _phrases(before, pack) if abs(s[1] - s[0] - len(new)) <= 4 + len(new) // 2]
    own, *others = Encoder(pack).encode_all([new, *(before[a:b] for a, b in spans)])
    likeness = {
        (a, b): float(own @ vector) + _likeness(new, before[a:b], pack)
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


def _may_be_topic(new: str, topic: str, pack: Pack) -> bool:
    return not is_generic(new, pack) and len(topic) <= 3 * len(new)


def _phrases(folded: str, pack: Pack) -> Iterator[tuple[int, int]]:
    """Runs of whole words that hold no part of the asking."""
    edges = [0, *accumulate(map(len, segments(folded)))]
    asking = f"{pack.rules('reading')['open']}|{pack.rules('reading')['polar']}|[,?。]"
    taken = [found.span() for found in re.finditer(asking, folded)]
    particle = pack.rules("conversation")["follow_up"]["particle"]
    for number, start in enumerate(edges):
        for end in edges[number + 1 : number + 1 + MOST_WORDS]:
            is_loose = any(re.match(particle, folded[at]) for at in (start, end - 1))
            if not is_loose and not any(a < end and b > start for a, b in taken):
                yield start, end


def _likeness(new: str, old: str, pack: Pack) -> float:
    numbered = bool(numbers_in(new, pack)), bool(numbers_in(old, pack))
    kinds = [line.replace("/", " ").split() for line in pack.rules("matching")["contrasts"]]
    same_kind = all(numbered) or any(
        any(word in new for word in kind) and any(word in old for word in kind) for kind in kinds
    )
    ends = (new[0] == old[0]) + (new[-1] == old[-1])
    return (
        SAME_KIND * (same_kind - (numbered[0] != numbered[1]) / 2)
        + SHARED_END * ends
        - LENGTH_APART * abs(len(new) - len(old))
        - (old in new and not numbered[0]) * SHARED_END
    )
