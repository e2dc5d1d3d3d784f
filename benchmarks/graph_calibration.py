"""Fits `[confidence.weights]` of graph_answering.toml. Run it after training the scorer.

python -m benchmarks.graph_calibration DATA

It uses the relations of kgclue.train that training leaves out, and graph_labels/tuning.tsv.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.graph_cases import PACK, Case, labelled_cases, one_hop_cases
from wenqu.graph.answering.answer import judge, link, word
from wenqu.graph.answering.confidence import Verdict
from wenqu.graph.answering.typed import Typed
from wenqu.text.normalise import fold
from wenqu.training.corpus import read_rows
from wenqu.training.relation_cases import is_held_out

# The labelled questions are few, but they are the ones that are like a real graph's.
LABELLED_WEIGHT = 4
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01)


def held_out_cases(data: Path, sample: int) -> list[Case]:
    rows = read_rows(data / "triples/kgclue.train.jsonl.gz")
    rows = [row for row in rows if is_held_out("".join(fold(row["relation"], PACK).split()))]
    chosen = random.Random(0).sample(range(len(rows)), sample)
    return [cases[n] for cases in one_hop_cases(rows) for n in chosen]


def judged(case: Case) -> tuple[Verdict, bool] | None:
    """The best reading, and whether answering by it is right. Asking back is neither."""
    typed = Typed(case.question, PACK)
    verdict = judge(typed, link(typed, case.graph), case.graph)
    if verdict is None or not (reply := word(verdict, typed)).answered:
        return None
    return verdict, case.is_right(reply)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("--sample", type=int, default=400)
    args = parser.parse_args()
    cases = [(case, 1) for case in held_out_cases(args.data, args.sample)]
    cases += [(case, LABELLED_WEIGHT) for case in labelled_cases("tuning")]
    results = [(*found, weight) for case, weight in cases if (found := judged(case))]
    verdicts, right, weights = zip(*results, strict=True)
    features = np.array([list(verdict.features.values()) for verdict in verdicts])
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(features, right, weights)
    for name, weight in zip(verdicts[0].features, model.coef_[0], strict=True):
        print(f"{name} = {weight:.2f}")
    stated = model.predict_proba(features)[:, 1]
    bands = np.digitize(stated, BANDS)
    for band in np.unique(bands):
        said, was = stated[bands == band], np.array(right)[bands == band]
        print(f"# {len(said)} readings: stated {said.mean():.2f}, right {was.mean():.2f}")


if __name__ == "__main__":
    main()
