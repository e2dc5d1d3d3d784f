"""Writes a question for each row of the triple and query sets, to score against people's.

Each part gets NAME.gold.jsonl, and NAME.METHOD.jsonl for each method's predictions.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from benchmarks.evaluation import LANGUAGE, options, write_rows
from wenqu.graph.asking.grammar import say
from wenqu.graph.asking.names import bare
from wenqu.graph.asking.row_forms import subgraph_in
from wenqu.graph.asking.rows import best, style_of
from wenqu.graph.asking.slotting import plain, with_slots
from wenqu.graph.asking.templates import SUBJECT, learn_templates
from wenqu.graph.asking.writing import all_votes, paraphrase_all, ranked
from wenqu.graph.triple import Triple
from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.training.corpus import read_rows
from wenqu.training.graph_labels import read_part, shapes_of

SETS = {
    "zh": ("triples/kgclue.dev", "triples/nlpcc2016.test", "subgraphs/ckbqa.dev"),
    "en": ("subgraphs/webquestions.test", "subgraphs/grailqa.dev-sample"),
}
BATCH = 64

Rows = Sequence[dict[str, Any]]
Measured = tuple[dict[str, list[str]], list[bool]]


def written(rows: Rows, paraphrased: bool, pack: Pack) -> tuple[list[str], list[str]]:
    """What `write_questions` gives, and what it would if the model wrote alone."""
    agreed, alone = [], []
    for start in tqdm(range(0, len(rows), BATCH)):
        batch = [subgraph_in(row, pack) for row in rows[start : start + BATCH]]
        said = paraphrase_all(batch, pack) if paraphrased else [[] for _ in batch]
        every = all_votes(batch, said, style_of(rows[0]), pack)
        for subgraph, own, votes in zip(batch, said, every, strict=True):
            found = ranked(votes, subgraph, own, pack)
            agreed.append(best(subgraph, found, pack))
            first = next(iter(votes["model"]), None)
            alone.append(best(subgraph, [c for c in found if c.text == first] or found, pack))
    return agreed, alone


def wording(row: dict[str, Any], pack: Pack) -> str:
    return plain(with_slots(row["question"], {row["subject"]: SUBJECT}, pack, loosely=True), pack)


def triples(rows: Rows, data: Path, pack: Pack) -> Measured:
    """Wenqu's templates against those that the published rule picks from the training sets."""
    train = [
        row
        for name in shapes_of(pack)["sets"]["triples"]
        for row in read_part(data, name, held_out=False)
    ]
    pairs = [(r["question"], Triple(r["subject"], r["relation"], r["object"])) for r in train]
    learned, seen = learn_templates(pairs, pack), {wording(row, pack) for row in train}

    def by_rule(row: dict[str, Any]) -> str:
        fallback = say("question", row["relation"], [row["object"]], pack, s=SUBJECT)
        return learned.get(row["relation"], fallback).replace(SUBJECT, bare(row["subject"], pack))

    agreed, alone = written(rows, False, pack)
    methods = {"default": agreed, "model": alone, "learned": list(map(by_rule, rows))}
    return methods, [wording(row, pack) in seen for row in rows]


def queries(rows: Rows, data: Path, pack: Pack, ablation: bool) -> Measured:
    """A query is seen if each of its predicates is in a training query."""

    def predicates(row: dict[str, Any]) -> set[str]:
        return {worded(relation, pack) for relation in subgraph_in(row, pack).form.relations}

    sets = shapes_of(pack)["sets"]
    if "queries" in sets:
        seen = set().union(*map(predicates, read_part(data, sets["queries"], held_out=False)))
    else:
        train = read_rows(data / f"{sets['facts']}.jsonl.gz")
        seen = {relation for row in train for _, relation, _ in row["triples"]}
    methods = dict(zip(("default", "model"), written(rows, True, pack), strict=True))
    if ablation:
        names = ("default-form-only", "model-form-only")
        methods.update(zip(names, written(rows, False, pack), strict=True))
    return methods, [predicates(row) <= seen for row in rows]


def measure(name: str, rows: Rows, args: argparse.Namespace) -> None:
    pack = Pack(args.language)
    if "logical_form" in rows[0]:
        methods, seen = queries(rows, args.data, pack, not args.no_ablation)
    else:
        methods, seen = triples(rows, args.data, pack)
    own = [
        row.get("level") or ("seen" if s else "unseen") for row, s in zip(rows, seen, strict=True)
    ]
    for part in ("all", *sorted(set(own))):
        kept, stem = [n for n in range(len(rows)) if part in ("all", own[n])], f"{name}.{part}"
        write_rows((rows[n] for n in kept), args.folder / f"{stem}.gold.jsonl")
        for method, questions in methods.items():
            predictions = ({"id": rows[n]["id"], "question": questions[n]} for n in kept)
            write_rows(predictions, args.folder / f"{stem}.{method}.jsonl")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--sets", nargs="+", help="of a train set, its held-out part")
    parser.add_argument(
        "--sample", type=int, help="at most this many rows of each, by a fixed seed"
    )
    parser.add_argument("--language", default=LANGUAGE, choices=SETS)
    parser.add_argument("--no-ablation", action="store_true", help="write only with paraphrases")
    args = parser.parse_args()
    for name in args.sets or SETS[args.language]:
        if name.endswith(".train"):
            rows = read_part(args.data, name, held_out=True)
        else:
            rows = read_rows(args.data / f"{name}.jsonl.gz")
        if args.sample and args.sample < len(rows):
            rows = random.Random(0).sample(rows, args.sample)
        measure(Path(name).name, rows, args)


if __name__ == "__main__":
    main()
