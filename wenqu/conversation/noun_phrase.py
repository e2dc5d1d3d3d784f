"""The topic of a question that names it anywhere: "How do I renew a parking permit online?"."""

from collections.abc import Callable, Iterator
from functools import cache

from wenqu.packs import Pack
from wenqu.text.phrases import Span, listed
from wenqu.text.places import place_spans
from wenqu.text.terms import segment_spans, stem, stop_words


def longest_noun_phrase(folded: str, is_generic: Callable[[str], bool], pack: Pack) -> str:
    """With its article. Of two as long, the first; and a place only if there is nothing else."""
    places, determiners = place_spans(folded, pack), _listed("determiners", pack)

    def weight(run: list[Span]) -> tuple[bool, int, bool]:
        said = [folded[a:b] for a, b in run]
        is_place = any(a <= run[-1][0] < b for a, b in places)
        return not is_place, sum(not is_generic(word) for word in said), said[0] in determiners

    runs = [run for run in _runs(folded, is_generic, pack) if not is_generic(_text(folded, run))]
    runs = runs or [run for run in _runs(folded, is_generic, pack) if run[1:]]
    return _text(folded, max(runs, key=weight)) if runs else ""


def _runs(folded: str, is_generic: Callable[[str], bool], pack: Pack) -> Iterator[list[Span]]:
    determiners, verbs = _listed("determiners", pack), _verbs(pack)
    run: list[Span] = []
    before = ""
    for start, end in segment_spans(folded, pack):
        word = folded[start:end]
        if word in " -":
            continue
        is_verb = before in _listed("before_verb", pack) or stem(word, pack) in verbs
        # Straight after an article, or after one word of a name, a generic word is part of it.
        is_named = before in determiners or (len(run) == 2 and word in _listed("nouns", pack))
        is_noun = word[0].isalpha() and word not in stop_words(pack)
        if is_noun and (is_named or not (is_verb or is_generic(word))):
            run.append((start, end))
        else:
            yield from [run] if run else []
            run = [(start, end)] if word in determiners else []
        before = word
    yield from [run] if run else []


def _text(folded: str, run: list[Span]) -> str:
    return folded[run[0][0] : run[-1][1]]


@cache
def _listed(name: str, pack: Pack) -> frozenset[str]:
    return frozenset(listed(pack.rules("conversation")["follow_up"][name]))


@cache
def _verbs(pack: Pack) -> frozenset[str]:
    return frozenset(stem(verb, pack) for verb in _listed("verbs", pack))
