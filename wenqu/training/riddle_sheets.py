"""Measuring riddles with every solver, for fitting the weights and for the benchmarks."""

import pickle
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from tqdm import tqdm

from wenqu.packs import Pack
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.panel import MODEL_FREE, Panel, quick_solvers, solvers_of
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.shortlist import pool, sift
from wenqu.riddles.solver import load_solver
from wenqu.riddles.weighing import Scale
from wenqu.training.riddle_examples import Row
from wenqu.training.riddle_weighing import Sheet

# A conditional logit fitted on a uniform sample of the wrong words has the same optimum.
SAMPLED = 300


def kept(path: Path, rows: Sequence[Row], measure: Callable[[Row], Sheet]) -> list[Sheet]:
    """Measured once. Delete the file after changing a solver or the adapter."""
    if not path.exists():
        random.seed(0)
        sheets = [measure(row) for row in tqdm(rows, path.stem, mininterval=30)]
        path.write_bytes(pickle.dumps(sheets))
    found: list[Sheet] = pickle.loads(path.read_bytes())
    return found


def puzzle_of(row: Row) -> Puzzle:
    return load_solver(row.language).read(row.riddle, row.hint)


def choices_without_models(row: Row) -> Sheet:
    puzzle = puzzle_of(row)
    return _without_models(puzzle, row.answer, _choices(row), solvers_of(puzzle.pack))


def choices(row: Row) -> Sheet:
    panel, words = _panel(row, _choices(row)), _choices(row)
    return Sheet.of(panel.puzzle.route, row.answer, words, panel.examine(words))


def sample_without_models(row: Row) -> Sheet:
    puzzle, answer = puzzle_of(row), _usual(row)
    words = _sample(load_lexicon(puzzle.pack).candidates(puzzle.hint), answer)
    return _without_models(puzzle, answer, words, quick_solvers(puzzle.pack))


def sample(row: Row) -> Sheet:
    panel = _panel(row)
    words = _sample(pool(panel), _usual(row))
    return Sheet.of(panel.puzzle.route, _usual(row), words, map(panel.glance, words))


def shortlist(row: Row, sifting: Callable[[str, str], Scale]) -> Sheet:
    """`sifting` gives the scale for an answer and a route."""
    panel = _panel(row)
    words = sift(panel, pool(panel), sifting(_usual(row), panel.puzzle.route))
    return Sheet.of(panel.puzzle.route, _usual(row), words, panel.examine(words))


def _panel(row: Row, words: Sequence[str] = ()) -> Panel:
    return Panel(puzzle_of(row), load_solver(row.language).models, words)


def _choices(row: Row) -> list[str]:
    return sorted({row.answer, *row.others})


def _usual(row: Row) -> str:
    return load_lexicon(Pack(row.language)).usual_name(row.answer)


def _sample(words: Sequence[str], answer: str) -> list[str]:
    if answer not in words:
        return []
    return sorted({answer, *random.sample(words, min(SAMPLED, len(words)))})


def _without_models(
    puzzle: Puzzle, answer: str, words: Sequence[str], solvers: Sequence[str]
) -> Sheet:
    clues = {name: MODEL_FREE[name](puzzle) for name in solvers if name in MODEL_FREE}
    findings = ({name: clue(word) for name, clue in clues.items()} for word in words)
    return Sheet.of(puzzle.route, answer, words, findings)
