"""Words English answers: from a question and its answer alone, and on held-out labels.

The first set has no passage to check against, so the writer's first sentence is taken as it is.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.evaluation import options, write_rows
from wenqu.answering.quoting import joined
from wenqu.answering.wording import verdict
from wenqu.knowledge import starter_facts
from wenqu.knowledge.facts import Knowledge, MemoryKnowledge
from wenqu.packs import Pack
from wenqu.runtime.cache import model_spec
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.writing import Wordsmith
from wenqu.text.phrases import join
from wenqu.training.bare_sentences import bare_evidence
from wenqu.training.corpus import read_rows
from wenqu.training.sentence_examples import Worded
from wenqu.training.sentence_rows import labelled_worded

PACK = Pack("en")
BARE = "answering-naturally.test"
GRADED = 60


def measure_bare(smith: Wordsmith, args: argparse.Namespace) -> None:
    rows = read_rows(args.data / f"sentences/{BARE}.jsonl.gz")
    rows = random.Random(0).sample(rows, min(len(rows), args.rows))
    replies = [
        {"id": r["id"], "answer": next(smith.texts(bare_evidence(r, PACK), []))} for r in rows
    ]
    write_rows(rows, args.folder / f"{BARE}.gold.jsonl")
    write_rows(replies, args.folder / f"{BARE}.jsonl")


def reply_to(label: Worded, clerk: Clerk, facts: Knowledge) -> dict[str, Any]:
    evidence, began = label.evidence, time.process_time()
    wording = clerk.word(evidence, facts)
    opening = verdict(evidence.question, evidence.kind, PACK) if evidence.is_polar else ""
    quotation = joined(evidence.passage.text, evidence.quotation(PACK), PACK)
    return {
        "question": evidence.question,
        "evidence": [evidence.passage.text],
        "answer": join([opening, wording.sentence.text if wording.sentence else quotation], PACK),
        "quotation": join([opening, quotation], PACK),
        "sentence": join([opening, label.sentence], PACK),
        "how": wording.why or wording.by,
        "facts": len(wording.sentence.facts) if wording.sentence else 0,
        "seconds": time.process_time() - began,
    }


def measure_labels(smith: Wordsmith, args: argparse.Namespace) -> None:
    """Each is given its label's answer and kind, and the facts of all the labels."""
    labels = list(labelled_worded(args.data, PACK, held_out=True))
    facts = MemoryKnowledge([*starter_facts(PACK), *(own.fact for own in labels if own.fact)])
    labels = random.Random(1).sample(labels, min(len(labels), args.labels))
    clerk = Clerk(PACK, generator=smith)
    replies = [{"id": n, **reply_to(own, clerk, facts)} for n, own in enumerate(labels, 1)]
    write_rows(replies, args.folder / "labels.jsonl")
    quoted = (reply | {"answer": reply["quotation"]} for reply in replies)
    write_rows(quoted, args.folder / "labels.quoted.jsonl")
    worded = [reply for reply in replies if reply["how"] == "generator"]
    shown = ({key: r[key] for key in ("id", "question", "answer", "evidence")} for r in worded)
    write_rows(list(shown)[:GRADED], args.folder / "to-grade.jsonl")
    print(f"{len(labels)} labels:", dict(Counter(r["how"] for r in replies).most_common()))
    print(sum(r["answer"] != r["quotation"] for r in worded), "differ from the quotation;", end=" ")
    print(sum(r["facts"] for r in worded), "state a fact;", end=" ")
    print(f"median {statistics.median(r['seconds'] for r in replies):.2f} CPU seconds")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--rows", type=int, default=1000, help=f"at most so many of {BARE}")
    parser.add_argument("--labels", type=int, default=200, help="at most so many labels")
    parser.add_argument("--adapter", type=Path, help="another than the pack's")
    args = parser.parse_args()
    spec = model_spec(PACK, "writer")
    smith = Wordsmith(PACK, replace(spec, adapter=args.adapter) if args.adapter else spec)
    if args.rows:
        measure_bare(smith, args)
    if args.labels:
        measure_labels(smith, args)


if __name__ == "__main__":
    main()
