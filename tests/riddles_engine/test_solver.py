import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenqu.riddles import BadRiddle, Evidence, Kind, load_solver
from wenqu.riddles.puzzle import MAX_ANSWER, MAX_CHOICES, MAX_HINT

LONG_EARS = "耳朵长长尾巴短，红红眼睛爱吃萝卜"
ANIMALS = ["松鼠", "山羊", "兔子", "乌龟", "金鱼"]


@pytest.fixture(scope="module")
def solver():
    return load_solver("zh")


def test_it_chooses_and_says_why(solver):
    solution = solver.choose(LONG_EARS, "打一动物", ANIMALS)
    assert (solution.choice, solution.best.answer, solution.sure) == (2, "兔子", True)
    assert sum(c.probability for c in solution.candidates) == pytest.approx(1)
    assert Kind.GLOSS in {step.kind for step in solution.best.evidence}


def test_the_order_of_the_choices_changes_nothing(solver):
    forward, backward = (solver.choose(LONG_EARS, "打一动物", c) for c in (ANIMALS, ANIMALS[::-1]))
    assert forward.candidates == backward.candidates


def test_traditional_characters_are_read_and_given_back(solver):
    solution = solver.choose("揹著硬殼慢慢爬，一碰就把頭縮下", "打一動物", ["烏鴉", "烏龜", "駱駝"])
    assert solution.best.answer == "烏龜"


def test_evidence_comes_only_from_solvers_that_favoured_the_candidate(solver):
    for candidate in solver.choose(LONG_EARS, "打一动物", ANIMALS).candidates:
        shows_gloss = any(step.kind is Kind.GLOSS for step in candidate.evidence)
        assert shows_gloss == ("gloss" in dict(candidate.support))


def test_a_character_is_guessed_from_its_parts(solver):
    candidates = {c.answer: c for c in solver.guess("日月同辉（打一字）").candidates}
    assert Evidence(Kind.PARTS, ("日", "月"), "明") in candidates["明"].evidence


def test_a_thing_is_guessed_from_the_lexicon(solver):
    solution = solver.guess(LONG_EARS, "打一动物", count=3)
    assert (solution.best.answer, len(solution.candidates)) == ("兔子", 3)


def test_it_is_not_sure_of_nonsense(solver):
    assert not solver.guess("这件事情明天再说也是可以的吧", "打一物").sure


def test_a_word_outside_the_lexicon_can_be_offered(solver):
    riddle, hint = "第九个愿望", "打一九字书名"
    offered = solver.guess(riddle, hint, ["最后一个心愿的故事", " "], count=20)
    assert "最后一个心愿的故事" in [c.answer for c in offered.candidates]


def test_another_name_for_a_thing_is_not_guessed_twice(solver):
    answers = [c.answer for c in solver.guess(LONG_EARS, "打一动物", ["小白兔"]).candidates]
    assert "小白兔" in answers
    assert "兔子" not in answers


def test_it_knows_which_riddles_it_was_fitted_on(solver):
    assert solver.has_seen("掠")
    assert solver.has_seen(" 掠。")
    assert not solver.has_seen(LONG_EARS)


@pytest.mark.parametrize(
    ("riddle", "hint", "choices"),
    [
        (" \u200b", "", ANIMALS),
        ("谜" * 201, "", ANIMALS),
        ("谜", "打" * (MAX_HINT + 1), ANIMALS),
        ("谜", "", []),
        ("谜", "", ["一", " "]),
        ("谜", "", ["一" * (MAX_ANSWER + 1)]),
        ("谜", "", ["一"] * (MAX_CHOICES + 1)),
    ],
)
def test_bad_input_is_refused(solver, riddle, hint, choices):
    with pytest.raises(BadRiddle):
        solver.choose(riddle, hint, choices)


TEXT = st.text(st.sampled_from("日月半有无一字打成语龘𠮷 ，（）[]{}aZ9😀\n\x00\ud800"), max_size=12)


@settings(max_examples=30)
@given(TEXT, TEXT, st.lists(TEXT, min_size=1, max_size=4))
def test_any_text_is_solved_or_refused(solver, riddle, hint, choices):
    try:
        solution = solver.choose(riddle, hint, choices)
    except BadRiddle:
        return
    assert choices[solution.choice] == solution.best.answer
    assert sorted(c.answer for c in solution.candidates) == sorted(set(choices))
    assert sum(c.probability for c in solution.candidates) == pytest.approx(1)


def test_importing_the_solver_loads_no_model_library():
    code = "import sys, wenqu.riddles; sys.exit(bool({'torch', 'onnxruntime'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
