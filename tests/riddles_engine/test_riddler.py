"""The riddler in ONNX Runtime against stock transformers."""

import numpy as np
import pytest

from benchmarks.riddles_stock import StockRiddler
from wenqu.riddles import load_solver
from wenqu.riddles.layout import Arranger, Tie

WORDS = ["一日千里", "胸有成竹", "日行"]


@pytest.fixture(scope="module")
def solver():
    return load_solver("zh")


def arranged(solver, riddle, hint, words):
    arranger = Arranger(solver.read(riddle, hint), solver.models.riddler.model.tokenizer)
    return arranger.arrange([(word, "") for word in words])


def test_a_candidate_sees_the_riddle_and_itself_only(solver):
    layout = arranged(solver, "快马", "打一成语", WORDS)
    first, second, _ = layout.words
    sees = layout.sees()
    assert sees[np.ix_(first, [*layout.text, *first])].all()
    assert not sees[np.ix_([*layout.text, *first], second)].any()
    assert layout.positions[first.start] == layout.positions[second.start]


def test_the_model_is_told_which_characters_are_parts_of_the_riddle(solver):
    layout = arranged(solver, "皇", "打一成语", ["白马"])
    assert [layout.types[i] for i in layout.words[0]] == [Tie.SHAPE, Tie.NONE]


def test_one_int8_sequence_reads_as_a_full_precision_row_per_choice_does(solver):
    layout = arranged(solver, "一天跑完万水千山", "打一成语", WORDS)
    riddlers = solver.models.riddler, StockRiddler(solver.pack, batched=True)
    ours, stock = (riddler.run(layout, layout.blanks) for riddler in riddlers)
    for our_rows, stock_rows in zip(ours, stock, strict=True):
        alike = [np.corrcoef(a, b)[0, 1] for a, b in zip(our_rows, stock_rows, strict=True)]
        assert np.mean(alike) > 0.95
