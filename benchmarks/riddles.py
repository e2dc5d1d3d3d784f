"""Riddle accuracy: with choices and without, and each solver alone and left out."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from benchmarks.evaluation import options
from wenqu.packs import Pack
from wenqu.riddles.panel import MODEL_FREE, ON_ENCODER, solvers_of
from wenqu.riddles.puzzle import ROUTES
from wenqu.riddles.weighing import Scale, load_scales
from wenqu.training import riddle_sheets
from wenqu.training.riddle_examples import PACK, read_riddles
from wenqu.training.riddle_stages import Stage, confidence, fold_of
from wenqu.training.riddle_weighing import Sheet, Weights
from wenqu.training.weigh_riddles import Stages

PUBLISHED_ROWS = 500


def percent(hits: Iterable[float]) -> str:
    values = [*hits]
    return f"{100 * np.mean(values):.1f} of {len(values)}" if values else "none"


def report(
    title: str, sheets: Sequence[Sheet], weights: Callable[[Sheet], Weights], top: int = 1
) -> None:
    print(f"{title}: {percent(sheet.within(weights(sheet), top) for sheet in sheets)}")
    for route in ROUTES:
        print(
            f"  {route}: {percent(s.within(weights(s), top) for s in sheets if s.route == route)}"
        )


def report_sure(
    sheets: Sequence[Sheet], weights: Callable[[Sheet], Weights], scales: dict[str, Scale]
) -> None:
    sure = [
        sheet.within(weights(sheet))
        for sheet in sheets
        if confidence(sheet, weights(sheet), scales[sheet.route].reach) >= scales[sheet.route].sure
    ]
    print(f"  right when sure: {percent(sure)}")


def out_of_fold(stage: Stage) -> Callable[[Sheet], Weights]:
    folds = stage.folds()
    return lambda sheet: folds[fold_of(sheet.answer)]


def ablate(stage: Stage, dev: Sequence[Sheet], pack: Pack) -> None:
    """The weights are fitted again for each row of the table."""
    print("| Solver | Alone | Left out |")
    solvers = solvers_of(pack)
    groups = {
        "all model-free": [solver for solver in solvers if solver in MODEL_FREE],
        "all on the riddler": [s for s in solvers if s not in (*MODEL_FREE, *ON_ENCODER)],
    }
    for name, own in ({solver: [solver] for solver in solvers} | groups).items():
        both = stage.weights(own), stage.weights([s for s in solvers if s not in own])
        alone, without = (100 * np.mean([sheet.within(w) for sheet in dev]) for w in both)
        print(f"| {name} | {alone:.1f} | {without:.1f} |", flush=True)


def main() -> None:
    args = options(__doc__).parse_args()
    stages, scales = Stages(args.data, args.folder), load_scales(PACK)
    shipped = {
        route: {(s, name): w for s, own in scale.weights.items() for name, w in own.items()}
        for route, scale in scales["choosing"].items()
    }
    rows = read_riddles(args.data, "choice-zh.dev")
    dev = riddle_sheets.kept(args.folder / "choices-dev.pickle", rows, riddle_sheets.choices)
    report("Dev", dev, lambda _: shipped)
    report_sure(dev, lambda _: shipped, scales["choosing"])
    report("Dev, the published rows", dev[:PUBLISHED_ROWS], lambda _: shipped)
    held, weights = stages.choosing.held, out_of_fold(stages.choosing)
    report("Held-out answers of train", held[: len(stages.held_choices)], weights)
    report("Generated character riddles", held[len(stages.held_choices) :], weights)

    lantern, weights = stages.guessing.held[: len(stages.lantern)], out_of_fold(stages.guessing)
    report("Lantern without choices, top five", lantern, weights, top=5)
    report("Lantern without choices, first", lantern, weights)
    report_sure(lantern, weights, scales["guessing"])
    print(f"  shortlisted: {percent(sheet.right is not None for sheet in lantern)}")
    rest, made = (
        stages.guessing.held[len(lantern) : len(stages.open)],
        stages.guessing.held[len(stages.open) :],
    )
    report("Train without choices, top five", rest, weights, top=5)
    report("Generated without choices, top five", made, weights, top=5)
    ablate(stages.choosing, dev, PACK)


if __name__ == "__main__":
    main()
