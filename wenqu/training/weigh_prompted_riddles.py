"""Fits the weights that combine a prompted riddler with the other solvers, on held-out answers."""

import random
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from wenqu.riddles.lexicon import length_of, load_lexicon
from wenqu.riddles.seen import record_seen
from wenqu.runtime.cache import model_spec
from wenqu.training import riddle_sheets as sheets
from wenqu.training.prompted_riddle_examples import PACK, RULES, split
from wenqu.training.riddle_examples import Row, options
from wenqu.training.riddle_stages import Stage, write_weights

# Riddles that are tried without choices.
OPEN = 150
# The public riddles have no hints, so one in this many is given a true one, to weigh that solver.
HINTED = 8


def hinted(number: int, row: Row) -> Row:
    if number % HINTED:
        return row
    kinds = load_lexicon(PACK).kinds(row.answer)
    hint = RULES["topics"][min(kinds)] if kinds else f"{length_of(row.answer)} letters"
    return replace(row, hint=hint)


class Stages:
    """The sheets of each stage, measured when first needed and kept in `work`."""

    def __init__(self, data: Path, work: Path) -> None:
        work.mkdir(parents=True, exist_ok=True)
        self._work, held = work, split(data)[1]
        self.held = [hinted(number, row) for number, row in enumerate(held)]
        self._open = random.Random(0).sample(self.held, OPEN)

    @cached_property
    def choosing(self) -> Stage:
        return Stage((), sheets.kept(self._work / "choices.pickle", self.held, sheets.choices))

    @cached_property
    def sifting(self) -> Stage:
        return Stage((), sheets.kept(self._work / "sample.pickle", self._open, sheets.sample))

    @cached_property
    def guessing(self) -> Stage:
        measure = self.sifting.shortlister()
        return Stage((), sheets.kept(self._work / "shortlists.pickle", self._open, measure))


def main() -> None:
    args = options("Fit the weights of the riddle solvers.").parse_args()
    stages = Stages(args.data, args.work)
    write_weights(stages.choosing, stages.sifting, stages.guessing, PACK)
    trained = split(args.data)[0] if model_spec(PACK, "riddler").adapter else []
    record_seen((row.riddle for row in [*trained, *stages.held]), PACK)


if __name__ == "__main__":
    main()
