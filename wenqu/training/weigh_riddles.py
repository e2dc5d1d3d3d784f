"""Fits the weights that combine the riddle solvers, and writes them into the pack.

The model-free solvers learn their own proportions on the riddles that trained the riddler. How
much each solver counts is then fitted on the held-out answers, which the riddler has never seen.
"""

import random
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from wenqu.riddles.lexicon import load_lexicon
from wenqu.training import riddle_sheets as sheets
from wenqu.training.riddle_examples import PACK, Row, generated, is_held_out, options, usable
from wenqu.training.riddle_stages import Stage, write_weights
from wenqu.training.riddle_weighing import Sheet

# Riddles of one route that are tried without choices, beside those of the lantern set.
TRAINED_PER_ROUTE, HELD_PER_ROUTE = 300, 50


class Stages:
    """The sheets of each stage, measured when first needed and kept in `work`."""

    def __init__(self, data: Path, work: Path) -> None:
        self._work, self._made, rows = work, generated(), usable(data)
        work.mkdir(parents=True, exist_ok=True)
        self._trained = [row for row in rows if not is_held_out(row.answer)]
        self._held = [row for row in rows if is_held_out(row.answer)]
        self.held_choices = [row for row in self._held if row.others]
        usual = load_lexicon(PACK).usual_name
        # An answer that was trained on under another name was not kept out.
        known = {usual(row.answer) for row in self._trained}
        unseen = [row for row in self._held if usual(row.answer) not in known]
        self.lantern = [row for row in unseen if not row.others]
        self.open = self.lantern + _some([r for r in unseen if r.others], HELD_PER_ROUTE)

    @cached_property
    def choosing(self) -> Stage:
        """Its held-out sheets start with those of `held_choices`."""
        trained = [row for row in self._trained if row.others]
        return Stage(
            self._measure("choices-trained", trained, sheets.choices_without_models),
            self._measure("choices-held", self.held_choices, sheets.choices),
        )

    @cached_property
    def sifting(self) -> Stage:
        trained = _some(self._trained, TRAINED_PER_ROUTE)
        return Stage(
            self._measure("sample-trained", trained, sheets.sample_without_models),
            self._measure("sample-held", self.open, sheets.sample),
        )

    @cached_property
    def guessing(self) -> Stage:
        """Its first sheets are those of `lantern`."""
        measure = self.sifting.shortlister()
        return Stage(self.sifting.trained, self._measure("shortlists-held", self.open, measure))

    def _measure(
        self, name: str, rows: Sequence[Row], measure: Callable[[Row], Sheet]
    ) -> list[Sheet]:
        """The rows' sheets, and then those of generated riddles from the same side of the split."""
        made = [row for row in self._made if is_held_out(row.answer) == name.endswith("held")]
        public = sheets.kept(self._work / f"{name}.pickle", rows, measure)
        return public + sheets.kept(self._work / f"{name}-generated.pickle", made, measure)


def _some(rows: Sequence[Row], count: int) -> list[Row]:
    by_route: dict[str, list[Row]] = {}
    for row in random.Random(0).sample(rows, len(rows)):
        by_route.setdefault(sheets.puzzle_of(row).route, []).append(row)
    return [row for own in by_route.values() for row in own[:count]]


def main() -> None:
    args = options("Fit the weights of the riddle solvers.").parse_args()
    stages = Stages(args.data, args.work)
    write_weights(stages.choosing, stages.sifting, stages.guessing, PACK)


if __name__ == "__main__":
    main()
