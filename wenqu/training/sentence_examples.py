"""Writes the generator's examples. The backbone is frozen, so its states are worked out once."""

import argparse
import hashlib
import pickle
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from wenqu.knowledge import starter_facts
from wenqu.knowledge.facts import Fact, Knowledge, MemoryKnowledge
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.reading.windows import KINDS
from wenqu.sentences.alignment import runs
from wenqu.sentences.check import Fault, fault_in
from wenqu.sentences.evidence import BRIDGE, FACTS, Evidence, ranked_facts
from wenqu.sentences.progress import END, OTHER, Menu, Progress
from wenqu.sentences.source import Origin, Source
from wenqu.text.normalise import fold
from wenqu.training.corpus import read_corpus, read_rows
from wenqu.training.labelled import LABELS, clause_of

TRIPLES = 500
UNFAITHFUL = (Fault.ANSWER, Fault.NEGATION, Fault.MODAL, Fault.CONDITION)
VERDICT = re.compile("^[^。，]{1,6}[。，]")


@dataclass(frozen=True)
class Worded:
    evidence: Evidence
    sentence: str
    fact: Fact | None = None
    is_chat: bool = False


def worded_row(row: Mapping[str, Any], pack: Pack) -> Worded:
    """From a row shaped like those of the public set of clauses."""
    answer, text, kind = row["answers"][0], row["context"], row.get("kind")
    evidence = Evidence(
        row["question"],
        row["title"],
        Passage(text, is_row=pack.rules("answering")["wording"]["row"]["caption"] in text),
        (answer["start"], answer["start"] + len(answer["text"])),
        kind if kind in KINDS else KINDS[0],
    )
    return Worded(evidence, row["sentence"], fact_of(row["fact"], pack) if "fact" in row else None)


def fact_of(row: Mapping[str, str], pack: Pack) -> Fact:
    return Fact(fold(row["start"], pack), row["relation"], fold(row["end"], pack))


def all_worded(data: Path, pack: Pack) -> Iterator[Worded]:
    names = pack.rules("training")["sets"]["domain"]
    public = [row for name in names for row in read_rows(data / f"{name}.jsonl.gz")]
    for number, row in enumerate([*public, *own_rows(data, pack), *_triple_rows(data, pack)]):
        if not row.get("sentence") or row.get("kind") == "list":
            continue
        formal = worded_row(row, pack)
        if formal.evidence.is_polar:
            formal = replace(formal, sentence=VERDICT.sub("", formal.sentence))
        chat = replace(formal.evidence, question=row.get("chat") or row["question"])
        both = [formal, replace(formal, evidence=chat, is_chat=True)][: 1 + bool(row.get("chat"))]
        # A second wording of one sentence teaches less than a new sentence.
        one = both[-1:] if len(row["question"]) % 5 < 2 else both[:1]
        yield from both if number < len(public) else one


def own_rows(data: Path, pack: Pack) -> Iterator[dict[str, Any]]:
    """A label's sentence is a list of pieces: text, or the span of the clause that it copies."""
    corpus = read_corpus(data) if pack.rules("training")["sets"]["corpus"] else []
    public, folder = {c.key: c for c in corpus}, LABELS / pack.language
    for path in [*sorted(folder.glob("*.jsonl")), *sorted(folder.glob("knowledge/*.jsonl"))]:
        for row in read_rows(path):
            clause = clause_of(row, public)
            for q in (q for q in row["questions"] if "sentence" in q):
                pieces = (
                    p if isinstance(p, str) else clause.text[slice(*p)] for p in q["sentence"]
                )
                yield q | {
                    "title": clause.title,
                    "context": clause.text,
                    "question": q["formal"],
                    "answers": [{"start": q["span"][0], "text": clause.text[slice(*q["span"])]}],
                    "sentence": "".join(pieces),
                }


def _triple_rows(data: Path, pack: Pack) -> Iterator[dict[str, Any]]:
    forms = pack.rules("graph_answering")["wording"]
    for row in random.Random(0).sample(read_rows(data / "triples/kgclue.train.jsonl.gz"), TRIPLES):
        text = pack.rules("sentences")["triple"].format_map(row)
        form = forms["verb_fact" if re.search(forms["verb"], row["relation"]) else "fact"]
        if 0 < len(row["object"].strip()) < 30:
            yield {
                "title": "",
                "context": text,
                "question": row["question"],
                "answers": [{"start": len(text) - len(row["object"]), "text": row["object"]}],
                "sentence": form.format(values=row["object"], **row) + forms["end"],
            }


def choices_for(worded: Worded, source: Source, menu: Menu, pack: Pack) -> list[int]:
    """One way to write the sentence, with as few jumps as may be."""
    keys = [key for character in worded.sentence if (key := fold(character, pack)).strip()]
    fact, line = worded.fact, "".join(key[0] for key in keys)
    subject = line.find(fact.start) if fact and fact in source.facts else -1
    if not fact or subject < 0 or (at := line.find(fact.end, subject + len(fact.start))) < 0:
        return [*_copied(keys, source, menu), menu.size + END]
    before, after = (_copied(own, source, menu) for own in (keys[:at], keys[at + len(fact.end) :]))
    return [*before, list(source.facts).index(fact), *after, menu.size + END]


def _copied(keys: Sequence[str], source: Source, menu: Menu) -> list[int]:
    choices, words = [], menu.keys[menu.size :]
    for run in runs(keys, source.keys, int(np.argmax(source.origins == Origin.PASSAGE))):
        key = keys[run.start]
        if run.size == 1 and key in words:
            choices.append(menu.size + words.index(key))
        elif run.place is None:
            choices.append(menu.size + OTHER)
        else:
            choices += range(run.place, run.place + run.size)
    return choices


def example(worded: Worded, knowledge: Knowledge, pack: Pack) -> dict[str, np.ndarray]:
    facts = ranked_facts(worded.evidence, knowledge, pack)
    if worded.is_chat:  # its sentence was written for the formal wording, which needs no bridge
        facts = {fact: score for fact, score in facts.items() if score != BRIDGE}
    source = Source.of(worded.evidence, dict(list(facts.items())[:FACTS]), pack)
    menu = Menu(source, pack)
    choices, steps = choices_for(worded, source, menu, pack), [Progress.start(menu)]
    for choice in choices[:-1]:
        steps.append(steps[-1].after(choice))
    keys = np.array(menu.keys)
    alike = (keys[choices][:, None] == keys) & (keys != "") & (menu.origins >= 0)
    alike[np.arange(len(choices)), choices] = True
    fault = fault_in(worded.sentence, worded.evidence, pack, [worded.fact] if worded.fact else [])
    return source.inputs() | {
        "origins": source.origins,
        "last": np.array([step.last() for step in steps]),
        "cues": np.array([step.cues for step in steps], bool),
        "choices": np.array(choices),
        "alike": alike,
        "faithful": np.array([fault not in UNFAITHFUL]),
    }


def _states(worded: Worded, folder: Path, pack: Pack) -> np.ndarray:
    """Kept on disk, so that new labels or facts cost only their own share."""
    source = Source.of(worded.evidence, {}, pack)
    path = folder / f"{hashlib.sha1(''.join(source.keys).encode()).hexdigest()}.npy"
    if not path.exists():
        np.save(path, source.states().astype(np.float16))
    return np.asarray(np.load(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--language", default="zh")
    args = parser.parse_args()
    pack, kept = Pack(args.language), args.folder / "states"
    kept.mkdir(parents=True, exist_ok=True)
    rows = list(all_worded(args.data, pack))
    knowledge = MemoryKnowledge([*starter_facts(pack), *(row.fact for row in rows if row.fact)])
    examples = [
        example(row, knowledge, pack) | {"states": _states(row, kept, pack)} for row in tqdm(rows)
    ]
    with (args.folder / "sentences.pickle").open("wb") as file:
        pickle.dump(examples, file)


if __name__ == "__main__":
    main()
