"""Measures answering from the graph: accuracy, declining, complex questions, and time by size.

python -m benchmarks.graph_answers DATA [--parts one-hop complex size] [--sample N] [--language L]
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.graph_cases import Case, labelled_cases, one_hop_cases
from wenqu.answering.reply import Reply
from wenqu.graph.answering import answer_from_graph
from wenqu.packs import Pack
from wenqu.training.corpus import read_rows

PARTS = ("one-hop", "complex", "size")


def replies_to(cases: Sequence[Case]) -> list[tuple[Case, Reply | None]]:
    return [(case, answer_from_graph(case.question, case.graph, case.pack)) for case in cases]


def report(title: str, results: Sequence[tuple[Case, Reply | None]]) -> None:
    right = sum(case.is_right(reply) for case, reply in results)
    misses = Counter(
        reply.outcome.value if reply else "declined"
        for case, reply in results
        if not case.is_right(reply)
    )
    print(f"{title}: {right}/{len(results)} = {right / len(results):.1%}; misses {dict(misses)}")


def one_hop(data: Path, sample: int | None) -> None:
    rows = read_rows(data / "triples/kgclue.dev.jsonl.gz")
    answerable, lacking = one_hop_cases(rows)
    chosen = random.Random(0).sample(range(len(rows)), sample or len(rows))
    seen = {_wording(row) for path in data.glob("triples/*.train.*") for row in read_rows(path)}
    for title, cases in (("Answered rightly", answerable), ("Declined", lacking)):
        results = dict(zip(chosen, replies_to([cases[n] for n in chosen]), strict=True))
        report(title, list(results.values()))
        report(
            "  unseen wordings", [r for n, r in results.items() if _wording(rows[n]) not in seen]
        )


def complex_questions(pack: Pack) -> None:
    results = replies_to(list(labelled_cases("complex", pack)))
    report("Complex questions", results)
    for kind in dict.fromkeys(case.kind for case, _ in results):
        report(f"  {kind}", [result for result in results if result[0].kind == kind])


def _wording(row: dict[str, Any]) -> str:
    return str(row["question"].replace(row["subject"].split("（")[0], ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sample", type=int, help="ask only so many of the one-hop questions")
    parser.add_argument("--language", default="zh", help="of the complex questions")
    args = parser.parse_args()
    if "one-hop" in args.parts:
        one_hop(args.data, args.sample)
    if "complex" in args.parts:
        complex_questions(Pack(args.language))
    if "size" in args.parts:
        from benchmarks.graph_size import time_by_size

        time_by_size(args.data)


if __name__ == "__main__":
    main()
