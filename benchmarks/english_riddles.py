"""The English solver on held-out answers and on the game's own riddles.

`folder` is the one that `weigh_prompted_riddles` used. The dev set is run with `solve_riddles`.
"""

import os
import random
from collections.abc import Sequence

import django

from benchmarks.evaluation import options
from benchmarks.riddles import out_of_fold, percent, report_sure
from wenqu.riddles import load_solver
from wenqu.riddles.panel import MODEL_FREE, ON_ENCODER
from wenqu.riddles.weighing import load_scales
from wenqu.training.prompted_riddle_examples import PACK
from wenqu.training.riddle_stages import Stage, fold_of
from wenqu.training.weigh_prompted_riddles import HINTED, Stages


def accuracy(stage: Stage, solvers: Sequence[str]) -> str:
    folds = stage.folds(solvers)
    return percent(sheet.within(folds[fold_of(sheet.answer)]) for sheet in stage.held)


def held_out(stage: Stage) -> None:
    """No riddle is scored with weights that were fitted on its own answer, or with a hint."""
    stage = Stage((), [sheet for number, sheet in enumerate(stage.held) if number % HINTED])
    solvers = [solver for solver in stage.solvers if solver != "hint"]
    print(f"Held-out answers: {accuracy(stage, solvers)}")
    print("| Solver | Alone | Left out |")
    riddler = [solver for solver in solvers if solver not in (*MODEL_FREE, *ON_ENCODER)]
    for name, own in ({solver: [solver] for solver in solvers} | {"riddler": riddler}).items():
        others = [solver for solver in solvers if solver not in own]
        print(f"| {name} | {accuracy(stage, own)} | {accuracy(stage, others)} |", flush=True)


def without_choices(stage: Stage) -> None:
    weights = out_of_fold(stage)
    for top in (5, 1):
        hits = percent(sheet.within(weights(sheet), top) for sheet in stage.held)
        print(f"Held-out answers without choices, top {top}: {hits}")
    report_sure(stage.held, weights, load_scales(PACK)["guessing"])


def shipped() -> None:
    """As the game deals them: with their category, and the answers of similar riddles."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qgsite.settings")
    django.setup()
    from apps.riddles.actions.deal import choices_for
    from apps.riddles.language import accepts
    from apps.riddles.shipped import shipped_riddles

    random.seed(0)
    riddles, solver = list(shipped_riddles(PACK)), load_solver(PACK.language)
    picks = [solver.choose(r.text, r.asking, choices_for(r, riddles)).best for r in riddles]
    right = (pick.answer == riddle.answer for pick, riddle in zip(picks, riddles, strict=True))
    print(f"Shipped, with five choices: {percent(right)}")
    hits = [
        [accepts(r.answers, c.answer, PACK) for c in solver.guess(r.text, r.asking).candidates]
        for r in riddles
    ]
    for top in (5, 1):
        print(f"Shipped, without choices, top {top}: {percent(any(own[:top]) for own in hits)}")


def main() -> None:
    args = options(__doc__).parse_args()
    stages = Stages(args.data, args.folder)
    held_out(stages.choosing)
    without_choices(stages.guessing)
    shipped()


if __name__ == "__main__":
    main()
