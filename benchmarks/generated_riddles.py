"""Draws generated riddles for a grader, and counts the grader's verdicts.

    python -m benchmarks.generated_riddles            # writes the sample
    python -m benchmarks.generated_riddles --score    # reads the verdicts

Half are character riddles. Half ask "what am I?", from the demonstration graph and shipped facts.
"""

import argparse
import csv
import json
from collections import Counter
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from wenqu.graph.triple import Triple
from wenqu.knowledge.starter import starter_facts
from wenqu.packs import Pack
from wenqu.riddles.making import character_riddles, fact_riddles, triple_riddles

HERE = Path(__file__).parent
GRAPH = HERE.parent / "apps/chat/starters/demo-overseas-chinese/华侨华人常识（演示）.csv"
SAMPLE = HERE / "verdicts/riddles-generated.jsonl"
VERDICTS = HERE / "verdicts/riddles-generated-verdicts.jsonl"
SEED, HALF = 2027, 50


def draw(seed: int) -> list[dict[str, Any]]:
    pack, rng = Pack("zh"), Random(seed)
    with GRAPH.open(encoding="utf-8-sig", newline="") as lines:
        triples = [Triple(r[0], r[1], r[2]) for r in islice(csv.reader(lines), 1, None)]
    things = [("triples", draft) for draft in triple_riddles(triples, pack, rng)]
    things += [("facts", draft) for draft in fact_riddles(starter_facts(pack), pack, rng)]
    characters = [("characters", draft) for draft in islice(character_riddles(pack, rng), HALF)]
    drawn = enumerate([*characters, *rng.sample(things, HALF)], 1)
    return [{"id": number, "source": source, **asdict(draft)} for number, (source, draft) in drawn]


def score() -> None:
    """A verdict is `{id, fair, one_answer}`."""
    sources = {row["id"]: row["source"] for row in _rows(SAMPLE)}
    good = Counter(sources[v["id"]] for v in _rows(VERDICTS) if v["fair"] and v["one_answer"])
    for source, count in Counter(sources.values()).items():
        print(f"{source}: {good[source]} of {count}")
    print(f"fair, with one answer: {good.total()} of {len(sources)}")


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--output", type=Path, default=SAMPLE)
    parser.add_argument("--score", action="store_true")
    options = parser.parse_args()
    if options.score:
        score()
    else:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in draw(options.seed))
        options.output.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
