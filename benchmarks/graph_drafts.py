"""Draws drafts at random, for a grader to say which could be published unedited.

Graded samples of the starter graph are kept, with their verdicts, in `benchmarks/verdicts`.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.evaluation import LANGUAGE, options, write_rows
from benchmarks.graph_cases import STARTER
from wenqu.graph.asking.draft import GraphDraft
from wenqu.graph.asking.sampling import sample_subgraphs
from wenqu.graph.asking.single import draft_triples
from wenqu.graph.asking.subgraphs import draft_subgraphs
from wenqu.graph.asking.templates import Known
from wenqu.graph.files import read_triple_tables
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.sheets import read_tables
from wenqu.training.corpus import read_rows

SAMPLE = 100
# Some triples and subgraphs get no draft.
DRAWN = 140
PACK = Pack(LANGUAGE)


def singles(triples: Sequence[Triple]) -> list[GraphDraft]:
    asked = list(dict.fromkeys((triple.subject, triple.relation) for triple in triples))
    drawn = set(random.Random(0).sample(asked, DRAWN))
    return draft_triples([t for t in triples if (t.subject, t.relation) in drawn], Known(), PACK)


def rows(kind: str, drafts: Sequence[GraphDraft]) -> Iterator[dict[str, Any]]:
    print(f"{kind}: {len(drafts)} drafts from {DRAWN} drawn")
    for number, draft in enumerate(random.Random(0).sample(drafts, SAMPLE), 1):
        yield {
            "id": f"{kind}-{number}",
            "shape": draft.shape,
            "question": draft.question,
            "answer": draft.answer,
            "triples": [[t.subject, t.relation, t.object] for t in draft.triples],
        }


def main() -> None:
    args = options(__doc__).parse_args()
    batch = read_triple_tables(read_tables(STARTER.read_bytes(), ".csv", LANGUAGE), LANGUAGE)
    assert batch
    subgraphs = draft_subgraphs(sample_subgraphs(batch.triples, DRAWN, PACK, seed=1), PACK)
    write_rows(
        rows("single", singles(list(batch.triples))), args.folder / "graph-single-drafts.jsonl"
    )
    write_rows(rows("subgraph", subgraphs), args.folder / "graph-subgraph-drafts.jsonl")
    public = read_rows(args.data / "triples/kgclue.dev.jsonl.gz")
    triples = [Triple(row["subject"], row["relation"], row["object"]) for row in public]
    write_rows(rows("kgclue", singles(triples)), args.folder / "graph-kgclue-drafts.jsonl")


if __name__ == "__main__":
    main()
