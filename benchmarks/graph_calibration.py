"""Fits `[confidence.weights]` of graph_answering.toml. Run it after training the scorer.

python -m benchmarks.graph_calibration DATA [--language L]

It uses the pack's tuning.tsv in graph_labels and, where the pack has a public set of triples, the
relations of it that training leaves out.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.graph_cases import Case, labelled_cases, one_hop_cases
from wenqu.graph.answering.answer import judge, link, word
from wenqu.graph.answering.typed import Typed
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.training.corpus import read_rows
from wenqu.training.graph_labels import shapes_of
from wenqu.training.relation_cases import is_held_out

# The labelled questions are few, but they are the ones that are like a real graph's.
LABELLED_WEIGHT = 2
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01)

Judged = list[tuple[dict[str, float], bool]]


def held_out_cases(data: Path, sample: int, pack: Pack) -> list[Case]:
    if not (sets := shapes_of(pack)["sets"]["triples"]):
        return []
    rows = read_rows(data / f"{sets[0]}.jsonl.gz")
    rows = [row for row in rows if is_held_out("".join(fold(row["relation"], pack).split()))]
    chosen = random.Random(0).sample(range(len(rows)), sample)
    return [cases[n] for cases in one_hop_cases(rows, pack) for n in chosen]


def judged(case: Case) -> Judged:
    """Each reading's features, and whether answering by it is right. Asking back is neither."""
    typed = Typed(case.question, case.pack)
    verdicts = judge(typed, link(typed, case.graph), case.graph)
    replies = [(verdict.features, word(verdict, typed)) for verdict in verdicts]
    return [(features, case.is_right(reply)) for features, reply in replies if reply.answered]


def fit(questions: list[tuple[Judged, int]]) -> None:
    """Prints the weights, and how well each question's best reading then knows its chance."""
    rows = [(features, right, weight) for own, weight in questions for features, right in own]
    features, right, weights = zip(*rows, strict=True)
    model = LogisticRegression(fit_intercept=False, max_iter=2000)
    model.fit([list(each.values()) for each in features], right, weights)
    # Those weights rank the readings. Only a question's best is served, so it sets the scale.
    scored = [
        [(model.coef_[0] @ list(f.values()), right) for f, right in own] for own, _ in questions
    ]
    totals, was_right = np.array([max(own) for own in scored if own]).T
    scale = LogisticRegression().fit(totals[:, None], was_right)
    for name, weight in zip(features[0], model.coef_[0] * scale.coef_[0, 0], strict=True):
        print(f"{name} = {weight + scale.intercept_[0] * (name == 'bias'):.2f}")
    stated = scale.predict_proba(totals[:, None])[:, 1]
    for band in np.unique(bands := np.digitize(stated, BANDS)):
        said, was = stated[bands == band], was_right[bands == band]
        print(f"# {len(said)} questions: stated {said.mean():.2f}, right {was.mean():.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("--sample", type=int, default=300)
    parser.add_argument("--language", default="zh")
    args = parser.parse_args()
    pack = Pack(args.language)
    cases = [(case, 1) for case in held_out_cases(args.data, args.sample, pack)]
    cases += [(case, LABELLED_WEIGHT) for case in labelled_cases("tuning", pack)]
    fit([(judged(case), weight) for case, weight in cases])


if __name__ == "__main__":
    main()
