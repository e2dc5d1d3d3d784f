"""Learns which of a pack's words stand for a foreign word, from translated questions (IBM 1)."""

import argparse
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from wenqu.across.glossary import glossary_file, headwords
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.terms import stems, words
from wenqu.training.corpus import read_rows
from wenqu.training.labelled import LABELS, Labelled, Shelf, read_shelf

ROUNDS = 6
# Added to each headword's count, so that a rare one does not claim all that stands near it.
SMOOTHING = 1.0
# A sense is kept if it was aligned so often, and makes up so much of the headword's alignments.
LEAST_COUNT, LEAST_SHARE = 0.8, 0.2
MOST_SENSES = 3

Pair = tuple[set[str], set[str]]


def translated(shelf: Shelf, pack: Pack, asker: Pack) -> dict[Labelled, str]:
    """A translation names its question by a digest."""
    rows = read_rows(LABELS / pack.language / "translations" / f"{asker.language}.jsonl")
    texts = {row["of"]: row["question"] for row in rows}
    digests = {q: hashlib.sha1(q.formal.encode()).hexdigest()[:10] for q in shelf.questions}
    return {q: texts[digest] for q, digest in digests.items() if q.span and digest in texts}


def aligned(pairs: Sequence[Pair]) -> dict[str, dict[str, float]]:
    """For each headword, how often each word is expected to have come from it."""
    chances: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(lambda: 1.0))
    for _ in range(ROUNDS):
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for heads, own in pairs:
            for word in own:
                # Of a word and a pair that explain as much, the word is the likelier to recur.
                weights = {head: chances[head][word] / (1 + 2 * (" " in head)) for head in heads}
                total = sum(weights.values())
                for head, weight in weights.items():
                    counts[head][word] += weight / total
        totals = {head: sum(own.values()) + SMOOTHING for head, own in counts.items()}
        chances = {h: {w: n / totals[h] for w, n in own.items()} for h, own in counts.items()}
    return counts


def glossary(questions: dict[Labelled, str], pack: Pack, asker: Pack) -> dict[str, list[str]]:
    pairs = [
        (set(headwords(text, asker)), set(words(fold(question.formal, pack), pack)))
        for question, text in questions.items()
    ]
    seen = Counter(head for heads, _ in pairs for head in heads)
    pairs = [
        ({"", *(h for h in heads if " " not in h or seen[h] > 1)}, own) for heads, own in pairs
    ]
    kept = {}
    for head, own in sorted(aligned(pairs).items()):
        least = max(LEAST_COUNT, LEAST_SHARE * max(seen[head], sum(own.values())))
        if head and (senses := sorted(w for w, n in own.items() if n >= least)):
            kept[head] = sorted(senses, key=lambda word: -round(own[word], 6))
    return kept


def listed_words(pack: Pack, asker: Pack) -> dict[str, list[str]]:
    """The word list, which has what the questions are too few to teach."""
    path = LABELS / pack.language / "translations" / f"{asker.language}.tsv"
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return {" ".join(stems(fold(word, asker), asker)): own.split() for word, own in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("--language", default="zh")
    parser.add_argument("--asker", default="en")
    args = parser.parse_args()
    pack, asker = Pack(args.language), Pack(args.asker)
    shelf = read_shelf(args.data, args.language).part(held_out=False)
    learned = glossary(translated(shelf, pack, asker), pack, asker)
    for head, senses in listed_words(pack, asker).items():
        learned[head] = list(dict.fromkeys([*senses, *learned.get(head, ())]))[:MOST_SENSES]
    glossary_file(pack, asker).write_text(json.dumps(learned, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main()
