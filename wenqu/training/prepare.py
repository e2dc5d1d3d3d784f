"""Writes the examples of the BERT adapters. It needs the search; fitting needs only torch."""

import argparse
import os
import random
from pathlib import Path

from tqdm import tqdm

from wenqu.packs import Pack
from wenqu.runtime.backbone import ModelSpec
from wenqu.text.normalise import fold
from wenqu.training.examples import Examples, save_json
from wenqu.training.graph_writing_examples import graph_writing_rows
from wenqu.training.labelled import read_everyday, read_sets, read_shelf
from wenqu.training.matching_examples import add_labelled_pairs, add_matching
from wenqu.training.mining import Miner
from wenqu.training.reading_examples import (
    add_domain_reading,
    add_everyday_reading,
    add_off_topic,
    add_open_reading,
)
from wenqu.training.relation_examples import add_relations
from wenqu.training.writing_examples import add_proposing, writing_rows


def prepare(data: Path, folder: Path, pack: Pack) -> None:
    random.seed(0)
    # The tuned encoder has seen these questions, so it would miss less than it does in use.
    os.environ["WENQU_ENCODER"] = ModelSpec.of(pack, "encoder").backbone
    shelf = read_shelf(data, pack.language).part(held_out=False)
    searched = read_sets(data, "mined", pack)
    clauses = list(dict.fromkeys([*shelf.clauses, *(question.clause for question in searched)]))
    miner = Miner(clauses, folder / "index", pack)
    mined = {q: miner.negatives(q) for q in tqdm(shelf.questions + searched, "Mining")}
    scorer, encoder = Examples(pack), Examples(pack, fold)
    add_domain_reading(scorer, encoder, mined, pack)
    add_open_reading(scorer, encoder, data, pack)
    add_off_topic(scorer, miner, data, pack)
    add_matching(scorer, shelf.questions, pack)
    add_labelled_pairs(scorer, data, pack)
    add_proposing(scorer, shelf, data, pack)
    add_relations(scorer, data, pack)
    if (everyday := read_everyday(pack.language, held_out=False)).questions:
        add_everyday_reading(scorer, everyday, Miner(everyday.clauses, folder / "everyday", pack))
    scorer.save(folder / "scorer.json.gz")
    encoder.save(folder / "encoder.json.gz")
    if pack.rules("training")["copying_writer"]:
        rows = [*writing_rows(shelf, data, pack), *graph_writing_rows(data, pack)]
        save_json(rows, folder / "writer.json.gz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--language", default="zh")
    args = parser.parse_args()
    prepare(args.data, args.folder, Pack(args.language))
