import numpy as np
import pytest

from wenqu.training.riddle_examples import Row, is_held_out, trained_on
from wenqu.training.riddle_weighing import Sheet, fit

SIGNAL, NOISE = ("senses", "best"), ("pinyin", "same")


def sheets(route, sign, count=150):
    random = np.random.default_rng(0)
    for _ in range(count):
        signal, noise = random.normal(size=(2, 5))
        signal[0] += 2 * sign
        yield Sheet(route, "", 0, 5, {SIGNAL: signal, NOISE: noise})


def test_each_route_learns_its_own_weights():
    weights = fit([*sheets("idiom", 1), *sheets("thing", -1)], ["senses", "pinyin"])
    assert weights["idiom"][SIGNAL] > 1 > -1 > weights["thing"][SIGNAL]
    assert abs(weights["idiom"][NOISE]) < 0.4


def test_a_tie_earns_only_chance():
    assert next(sheets("idiom", 1)).within({"idiom": {}}) == pytest.approx(0.2)


def test_a_held_out_answer_is_never_shown_in_training():
    words = [chr(code) for code in range(ord("一"), ord("一") + 40)]
    held = set(filter(is_held_out, words))
    shown = trained_on([Row("谜", "", word, words) for word in words])
    assert held
    assert {word for row in shown for word in (row.answer, *row.others)} == set(words) - held
    assert all(is_held_out(f"小{word}子") for word in held)
