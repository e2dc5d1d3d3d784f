"""Solving riddles, with or without choices, and saying why."""

from wenqu.riddles.puzzle import BadRiddle
from wenqu.riddles.solution import Candidate, Evidence, Kind, Solution
from wenqu.riddles.solver import Solver, load_solver, riddle_languages

__all__ = [
    "BadRiddle",
    "Candidate",
    "Evidence",
    "Kind",
    "Solution",
    "Solver",
    "load_solver",
    "riddle_languages",
]
