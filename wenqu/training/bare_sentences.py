"""Sentences made from a question and its short answer alone.

Many sentences of the public sets were cut from an article, and say more than a writer could know.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.sentences.evidence import Evidence
from wenqu.text.normalise import fold
from wenqu.text.overlap import grams
from wenqu.text.terms import words
from wenqu.training.corpus import read_rows
from wenqu.training.labelled import LABELS
from wenqu.training.sentence_examples import Worded

# How often each set's rows are given. The second wording of a question has a capital.
SETS = {"answering-naturally.dev": 2, "vquanda.train": 1}
LONGEST_ANSWER = 80


def bare_worded(data: Path, pack: Pack) -> Iterator[Worded]:
    yield from _public(data, pack)
    files = sorted((LABELS / pack.language).glob("sentences/bare*.txt"))
    for line in (line for path in files for line in path.read_text("utf-8").splitlines()):
        if not line.startswith("#"):
            for own in (line, line.lower()):
                question, answer, sentence = own.split(" | ")
                evidence = bare_evidence({"question": question, "short_answer": answer}, pack)
                yield Worded(evidence, _capitalised(sentence))


def _public(data: Path, pack: Pack) -> Iterator[Worded]:
    tests = (row for path in data.glob("sentences/*test.jsonl.gz") for row in read_rows(path))
    measured = {_key(row["question"], pack) for row in tests}
    for name, times in SETS.items():
        for row in read_rows(data / f"sentences/{name}.jsonl.gz"):
            evidence = bare_evidence(row, pack)
            question, answer = evidence.question, evidence.answer
            if _key(question, pack) in measured or not 0 < len(answer) <= LONGEST_ANSWER:
                continue
            if sentence := _mended(respaced(row["sentence"], pack), question, answer, pack):
                for wording in (question, _capitalised(question))[:times]:
                    yield Worded(bare_evidence({**row, "question": wording}, pack), sentence)


def bare_evidence(row: Mapping[str, str], pack: Pack) -> Evidence:
    question, answer = (respaced(row[part], pack) for part in ("question", "short_answer"))
    return Evidence(question, "", Passage(answer), (0, len(answer)), "fact")


def respaced(text: str, pack: Pack) -> str:
    """Text that was cut into tokens, as it would be typed."""
    for pattern, replacement in pack.rules("sentences")["examples"]["spacing"]:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def _mended(sentence: str, question: str, answer: str, pack: Pack) -> str:
    """Without the words that came from neither; empty if what is left is no full answer."""
    rules = pack.rules("sentences")["examples"]
    asked = set(grams(fold(question, pack), pack))
    given = asked | set(grams(fold(answer, pack), pack))
    sentence = _trimmed(sentence.rstrip("."), given, answer, pack)
    said = set(grams(fold(sentence, pack), pack))
    lost = asked - said - set(grams(rules["asking"], pack))
    verbs = [set(re.findall(rules["auxiliary"], own.lower())) for own in (question, sentence)]
    if said - given or len(lost) > 1 or answer not in sentence or (verbs[0] and not verbs[1]):
        return ""
    for asks, old, new in rules["reordering"]:
        if re.search(asks, question.lower()):
            plain = sentence if sentence.startswith(answer) else sentence[0].lower() + sentence[1:]
            moved, count = re.subn(old.replace("{answer}", re.escape(answer)), new, plain)
            sentence = moved if count else sentence
    return f"{_capitalised(sentence)}."


def _trimmed(sentence: str, given: set[str], answer: str, pack: Pack) -> str:
    """Cuts an opening phrase and an ending that have nothing given, and then stray words."""

    def own(text: str) -> set[str]:
        return set(grams(fold(text, pack), pack))

    opening, comma, rest = sentence.partition(", ")
    tokens = (rest if comma and not own(opening) & given else sentence).split()
    while tokens and not own(tokens[-1]) & given and not " ".join(tokens).endswith(answer):
        tokens.pop()
    stray = [n for n, token in enumerate(tokens) if own(token) - given]
    # Only a word that leans on the next, such as an adverb, can go and leave a sentence.
    if len(stray) == 1 and stray[0] < len(tokens) - 1:
        is_loose = re.fullmatch(pack.rules("sentences")["examples"]["loose"], tokens[stray[0]])
        tokens = [token for n, token in enumerate(tokens) if not (is_loose and n in stray)]
    return " ".join(tokens).rstrip(",;:")


def _key(question: str, pack: Pack) -> str:
    return "".join(words(fold(respaced(question, pack), pack), pack))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
