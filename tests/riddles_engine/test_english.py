import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenqu.packs import Pack
from wenqu.riddles import BadRiddle, Evidence, Kind, load_solver
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.panel import MODEL_FREE
from wenqu.riddles.prompts import Prompts
from wenqu.riddles.puzzle import Puzzle
from wenqu.training.prompted_riddle_examples import MADE, case, thing, without_filler
from wenqu.training.riddle_examples import Row

EN = Pack("en")
LONG_EARS = "I have long ears and a fluffy tail, and I hop to my carrots. What am I?"
ANIMALS = ["squirrel", "goat", "A Rabbit", "turtle", "goldfish"]


@pytest.fixture(scope="module")
def solver():
    return load_solver("en")


def test_it_chooses_and_says_why_whatever_the_order(solver):
    forward, backward = (solver.choose(LONG_EARS, "", c) for c in (ANIMALS, ANIMALS[::-1]))
    assert (forward.choice, forward.best.answer, forward.sure) == (2, "A Rabbit", True)
    assert forward.candidates == backward.candidates
    assert "likelihood" in dict(forward.best.support)


def test_it_guesses_from_its_lexicon_and_from_words_that_are_offered(solver):
    assert solver.guess(LONG_EARS, "an animal").best.answer == "rabbit"
    offered = solver.guess(LONG_EARS, "an animal", ["Bunnies"])
    assert offered.best.answer == "Bunnies"


def test_a_length_in_the_hint_rules_out_other_guesses(solver):
    guesses = solver.guess(f"{LONG_EARS} (hint: five letters)").candidates
    assert {len(guess.answer.replace(" ", "")) for guess in guesses} == {5}


def test_a_riddle_past_the_limit_is_refused(solver):
    with pytest.raises(BadRiddle, match="2000"):
        solver.choose("a " * 1001, "", ANIMALS)


TEXT = st.lists(st.sampled_from([*"ab I.'(){}明İ😀\n\x00\ud800", "</s>", "the "]), max_size=8).map(
    "".join
)


@settings(max_examples=12)
@given(TEXT, TEXT, st.lists(TEXT, min_size=1, max_size=2))
def test_any_text_is_solved_or_refused(solver, riddle, hint, choices):
    try:
        solution = solver.choose(riddle, hint, choices)
    except BadRiddle:
        return
    assert choices[solution.choice] == solution.best.answer
    assert sum(c.probability for c in solution.candidates) == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "riddle", "word", "evidence"),
    [
        ("letters", "Stir a heart to find my home.", "earth", (Kind.LETTERS, ("heart",))),
        ("letters", "I start with the letter Q.", "queue", (Kind.LETTERS, ("q",))),
        ("letters", "I am a five-letter word.", "short", (Kind.LENGTH, ("5",))),
        ("letters", "Fast. In water. Silent. Hooked.", "fish", (Kind.LETTERS, tuple("fish"))),
        ("mention", "Which weighs more, bricks or feathers?", "a brick", (Kind.WORD, ("bricks",))),
    ],
)
def test_what_the_wording_gives_away(name, riddle, word, evidence):
    clue = MODEL_FREE[name](Puzzle.read(riddle, "", EN))
    assert clue(word).evidence == (Evidence(*evidence, word),)
    assert not clue("umbrella").evidence


def test_a_description_is_matched_in_any_form_of_its_words():
    clue = MODEL_FREE["words"](Puzzle.read("Hopping to the carrot", "", EN))
    assert set(clue("the bunnies").evidence[0].sources) == {"hopping", "carrot"}


def test_a_prompt_keeps_the_riddles_capitals_and_the_end_of_a_long_one():
    asked = Prompts(Puzzle.read(f"I am.Big{' la' * 300} Who? (Hint: an animal)", "", EN)).asked()
    assert asked.startswith("Riddle: I am. Big la")
    assert "la Who? Hint: animal." in asked
    assert len(asked) < 600


def test_training_takes_an_answers_forms_and_names_for_one_and_drops_filler():
    assert len({thing(word) for word in ("the rabbits", "bunny", "rabbit")}) == 1
    rows = [Row("?", "", answer, ["comma", f"{answer}x"]) for answer in "bcdfg"]
    assert [row.others for row in without_filler(rows)] == [[f"{a}x"] for a in "bcdfg"]


def test_a_training_riddle_is_not_shown_its_own_clues_as_the_description():
    first, *_ = load_lexicon(EN).gloss("dog").split(", ")
    judged = case(Row(f"{first}. {MADE}", "", "dog"), ["dog", "cat"])["judged"][0]
    assert (judged.count(first), "(dog: " in judged) == (1, True)


def test_english_loads_no_torch_and_no_chinese_segmenter():
    code = (
        "import sys, wenqu.riddles as r; r.load_solver('en').choose('Meow?', '', ['cat']);"
        "sys.exit(bool({'torch', 'rjieba'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
