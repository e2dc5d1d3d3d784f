"""The part of a long passage that is worth the reader's time."""

from collections import Counter

from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.overlap import grams
from wenqu.text.phrases import scaled
from wenqu.text.sentences import sentence_spans

# In characters as dense as Chinese ones.
ROOM = 140


def focus(question: str, text: str, pack: Pack) -> tuple[int, int]:
    """The run of sentences that fits the room and has most of the folded question.

    Words that few sentences have count most. It grows from the best sentence, and rather
    onwards than back, since an answer mostly follows the words that it is asked with.
    """
    room = scaled(ROOM, pack)
    if len(text) <= room or len(sentences := sentence_spans(text, pack)) < 2:
        return 0, len(text)
    asked = set(grams(question, pack))
    shared = [asked.intersection(grams(fold(text[a:b], pack), pack)) for a, b in sentences]
    counts = Counter(gram for own in shared for gram in own)

    def worth(first: int, last: int) -> float:
        return sum(counts[gram] ** -0.5 for gram in sorted(set().union(*shared[first : last + 1])))

    def fits(first: int, last: int) -> bool:
        return (
            first >= 0
            and last < len(sentences)
            and sentences[last][1] - sentences[first][0] <= room
        )

    first = last = max(range(len(sentences)), key=lambda n: worth(n, n))
    while wider := [run for run in ((first, last + 1), (first - 1, last)) if fits(*run)]:
        first, last = max(wider, key=lambda run: worth(*run))
    return sentences[first][0], sentences[last][1]
