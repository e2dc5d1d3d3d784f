"""A question as names are looked for in it."""

import re
from collections.abc import Iterator
from functools import cached_property

from wenqu.graph.names import LONGEST_NAME, NOT_OF_A_NAME
from wenqu.graph.words import inflected
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import Span, gap, is_edge
from wenqu.text.terms import segment_spans, stop_words, words


def is_yes_or_no(folded: str, pack: Pack) -> bool:
    rules = pack.rules("graph_answering")["questions"]
    return bool(re.search(rules["closed"], folded)) and not re.search(rules["open"], folded)


class Typed:
    """`letters` is the question's spelling; spans count in it unless they are called folded."""

    def __init__(self, question: str, pack: Pack) -> None:
        self.pack = pack
        self.question = question
        self.folded = fold(question, pack)
        self._places = [i for i, c in enumerate(self.folded) if not NOT_OF_A_NAME.match(c)]
        self.letters = "".join(self.folded[i] for i in self._places)

    def stretches(self) -> Iterator[tuple[Span, str]]:
        """Every stretch that could be a name: none begins or ends in a spaced word or number."""
        edges = [i for i in range(len(self.letters) + 1) if not self._joined(i)]
        for number, start in enumerate(edges):
            for end in edges[number + 1 :]:
                if end - start > LONGEST_NAME:
                    break
                yield (start, end), self.letters[start:end]

    def spellings(self) -> Iterator[tuple[Span, str]]:
        """The stretches, and the singulars of those that end in a plural."""
        for span, text in self.stretches():
            yield span, text
            singular = inflected(text, "singular", self.pack)
            if singular != text and self._joined(span[1] - 1):  # Ann's is no plural.
                yield span, singular

    def folded_span(self, span: Span) -> Span:
        """With the bracket that closes a sense."""
        start, end = self._places[span[0]], self._places[span[1] - 1] + 1
        inside = self.folded[start:end]
        return start, end + (inside.count("(") > inside.count(")") and self.folded[end:][:1] == ")")

    def word_at(self, place: int) -> Span:
        """The dictionary word that holds a letter, in the folded question."""
        return next(span for span in self._words if span[1] > self._places[place])

    def stands_alone(self, span: Span) -> bool:
        """Whether the stretch is more than a piece of some other word."""
        (start, end), (first, last) = self.folded_span(span), self.word_at(span[0])
        text = self.folded[start:end]
        if set(words(text, self.pack) if gap(self.pack) else [text]) <= stop_words(self.pack):
            return False
        if last < end or (first, last) == (start, end):
            return True
        endings = self.pack.rules("graph_answering")["names"]["endings"].split()
        return first == start and end - start > 1 and self.folded[end:last] in endings

    @cached_property
    def _words(self) -> list[Span]:
        return segment_spans(self.folded, self.pack)

    def _joined(self, place: int) -> bool:
        if not 0 < place < len(self.letters):
            return False
        if self._places[place] > self._places[place - 1] + 1:
            return not is_edge(self.folded, self._places[place], self.pack)
        pair = self.letters[place - 1 : place + 1]
        return bool(gap(self.pack)) or (pair.isascii() and (pair.isalpha() or pair.isdigit()))
