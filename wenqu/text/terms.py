"""The terms that search matches. Every engine is given these, so they all rank alike."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers, unaccented
from wenqu.text.phrases import listed

# A number, a Latin word, or a run of any other letters.
RUN = re.compile(r"(\d+(?:\.\d+)*|[a-z]+)|([^\W\d_a-z]+)")


def terms(text: str, pack: Pack) -> list[str]:
    folded = fold_numbers(fold(text, pack), pack)
    return _cut_terms(folded, pack) if _has_segmenter(pack) else _stemmed_terms(folded, pack)


def _cut_terms(folded: str, pack: Pack) -> list[str]:
    """Words, and the character pairs that catch what the segmenter cuts differently."""
    stop = stop_words(pack)
    found: list[str] = []
    for whole, run in RUN.findall(folded):
        if whole:
            found.append(whole)
        else:
            found += [word for word in segments(run, pack) if word not in stop]
            pairs = (run[i : i + 2] for i in range(len(run) - 1))
            found += [f"_{pair}" for pair in pairs if pair not in stop]
    return found


def _stemmed_terms(folded: str, pack: Pack) -> list[str]:
    """Stems, and the pairs of neighbours that tell a work permit from a permit to work."""
    stop, cut = stop_words(pack), re.findall(pack.rules("text")["term"], folded)
    kept = ["" if word in stop else stem(word, pack) for word in cut]
    return [*filter(None, kept), *(f"_{a}_{b}" for a, b in pairwise(kept) if a and b)]


def segments(folded: str, pack: Pack) -> list[str]:
    """Words and whatever lies between them: together, the whole text."""
    if _has_segmenter(pack):
        import rjieba

        return list(rjieba.cut(folded))
    return re.findall(f"{pack.rules('text')['word']}|.", folded, re.DOTALL)


def words(folded: str, pack: Pack) -> list[str]:
    return [word for word in segments(folded, pack) if re.search(r"\w", word)]


def segment_spans(folded: str, pack: Pack) -> list[tuple[int, int]]:
    """Where each segment lies. A segmenter keeps to its dictionary here, and guesses no word."""
    if _has_segmenter(pack):
        import rjieba

        return [(start, end) for _, start, end in rjieba.tokenize(folded, "default", False)]
    return list(pairwise([0, *accumulate(map(len, segments(folded, pack)))]))


@lru_cache(maxsize=50_000)
def stem(word: str, pack: Pack) -> str:
    """What the forms of a folded word share; the word itself where words have one form."""
    if not (algorithm := pack.rules("text").get("stemmer")):
        return word
    import Stemmer

    plain = unaccented(word)
    # A stemmer may not be shared by threads, and takes microseconds to make.
    return str(Stemmer.Stemmer(algorithm, 0).stemWord(_irregular(pack).get(plain, plain)))


def stems(folded: str, pack: Pack) -> list[str]:
    return [stem(word, pack) for word in words(folded, pack)]


@cache
def stop_words(pack: Pack) -> frozenset[str]:
    return frozenset(listed(pack.rules("text")["stop_words"]))


@cache
def _irregular(pack: Pack) -> dict[str, str]:
    groups = (group.split("/") for group in pack.rules("text")["same_words"].split())
    return {form: first for first, *forms in groups for form in forms}


def _has_segmenter(pack: Pack) -> bool:
    return bool(pack.rules("text").get("segmenter") == "jieba")
