"""Writes a question for each row of the triple and query sets, to score against people's.

Each part gets NAME.gold.jsonl, and NAME.METHOD.jsonl for each method's predictions.
"""

import random
from collections.abc import Callable, Sequence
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
from wenqu.packs import Pack
from wenqu.training.corpus import read_rows
from wenqu.training.graph_labels import read_part, shapes_of

SETS = ("triples/kgclue.dev", "triples/nlpcc2016.test", "subgraphs/ckbqa.dev")
BATCH = 64
PACK = Pack(LANGUAGE)

Rows = Sequence[dict[str, Any]]
Measured = tuple[dict[str, list[str]], list[bool]]


def written(rows: Rows, paraphrased: bool) -> tuple[list[str], list[str]]:
    """What `write_questions` gives, and what it would if the model wrote alone."""
    agreed, alone = [], []
    for start in tqdm(range(0, len(rows), BATCH)):
        batch = [subgraph_in(row, PACK) for row in rows[start : start + BATCH]]
        said = paraphrase_all(batch, PACK) if paraphrased else [[] for _ in batch]
        every = all_votes(batch, said, style_of(rows[0]), PACK)
        for subgraph, own, votes in zip(batch, said, every, strict=True):
            found = ranked(votes, subgraph, own, PACK)
            agreed.append(best(subgraph, found, PACK))
            first = next(iter(votes["model"]), None)
            alone.append(best(subgraph, [c for c in found if c.text == first] or found, PACK))
    return agreed, alone


def wording(row: dict[str, Any]) -> str:
    return plain(with_slots(row["question"], {row["subject"]: SUBJECT}, PACK, loosely=True), PACK)


def triples(rows: Rows, data: Path) -> Measured:
    """Wenqu's templates against those that the published rule picks from the training sets."""
    train = [
        row
        for name in shapes_of(PACK)["sets"]["triples"]
        for row in read_part(data, name, held_out=False)
    ]
    pairs = [(r["question"], Triple(r["subject"], r["relation"], r["object"])) for r in train]
    learned, seen = learn_templates(pairs, PACK), set(map(wording, train))

    def by_rule(row: dict[str, Any]) -> str:
        fallback = say("question", row["relation"], [row["object"]], PACK, s=SUBJECT)
        return learned.get(row["relation"], fallback).replace(SUBJECT, bare(row["subject"], PACK))

    agreed, alone = written(rows, paraphrased=False)
    methods = {"default": agreed, "model": alone, "learned": list(map(by_rule, rows))}
    return methods, [wording(row) in seen for row in rows]


def queries(rows: Rows, data: Path) -> Measured:
    """A query is seen if each of its predicates is in a training query."""
    train = read_part(data, shapes_of(PACK)["sets"]["queries"], held_out=False)
    seen = {relation for row in train for relation in subgraph_in(row, PACK).form.relations}
    names = ("default", "model", "default-form-only", "model-form-only")
    found = (*written(rows, paraphrased=True), *written(rows, paraphrased=False))
    methods = dict(zip(names, found, strict=True))
    return methods, [subgraph_in(row, PACK).form.relations <= seen for row in rows]


def measure(name: str, rows: Rows, data: Path, folder: Path) -> None:
    methods, seen = (queries if "logical_form" in rows[0] else triples)(rows, data)
    parts: dict[str, Callable[[bool], bool]] = {
        "all": lambda _: True,
        "seen": lambda known: known,
        "unseen": lambda known: not known,
    }
    for part, wanted in parts.items():
        kept, stem = [n for n, known in enumerate(seen) if wanted(known)], f"{name}.{part}"
        write_rows((rows[n] for n in kept), folder / f"{stem}.gold.jsonl")
        for method, questions in methods.items():
            predictions = ({"id": rows[n]["id"], "question": questions[n]} for n in kept)
            write_rows(predictions, folder / f"{stem}.{method}.jsonl")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--sets", nargs="+", default=SETS, help="of a train set, its held-out part")
    parser.add_argument(
        "--sample", type=int, help="at most this many rows of each, by a fixed seed"
    )
    args = parser.parse_args()
    for name in args.sets:
        if name.endswith(".train"):
            rows = read_part(args.data, name, held_out=True)
        else:
            rows = read_rows(args.data / f"{name}.jsonl.gz")
        if args.sample and args.sample < len(rows):
            rows = random.Random(0).sample(rows, args.sample)
        measure(Path(name).name, rows, args.data, args.folder)


if __name__ == "__main__":
    main()
