"""Questions written per second, against transformers with the same weights and beams."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from statistics import mean

from benchmarks.speed.prompts import prompts_of, written
from benchmarks.speed.report import Row, share, target
from benchmarks.speed.run import Run
from benchmarks.speed.timing import Timed
from wenqu.packs import Pack
from wenqu.questions.writer import load_writer
from wenqu.questions.written import BEAMS

REACH = 10


def chinese(run: Run) -> Iterator[Row]:
    peers = {
        "a plain loop over transformers' BERT": "plain_loop",
        "Wenqu's own torch path, with a cache and batches": "torch_path",
    }
    return _compare(run, "zh", peers)


def english(run: Run) -> Iterator[Row]:
    peers = {
        "transformers' `generate`": "generate",
        "`generate` in batches, in the fastest precision": "generate_tuned",
    }
    return _compare(run, "en", peers)


def _compare(run: Run, language: str, peers: dict[str, str]) -> Iterator[Row]:
    """The target is set against the first of the `peers`."""
    prompts, wanted = zip(*prompts_of(run.data, language, run.size.prompts + 1), strict=True)
    ours = written(load_writer(Pack(language)), prompts)

    def likeness(result: Timed) -> str:
        pairs = zip(result.result, wanted[1:], strict=True)
        return f"{100 * mean(SequenceMatcher(None, *pair).ratio() for pair in pairs):.0f}"

    def row(name: str, result: Timed) -> Row:
        same = [a == b for a, b in zip(result.result, ours.result, strict=True)]
        cells = {"Language": language, "System": name}
        cells["Questions a second"] = f"{len(same) / result.seconds:.2f}"
        cells["Time"] = f"{result.seconds / ours.seconds:.1f}×"
        cells |= {"Likeness to the set's": likeness(result), "The same as Wenqu's": share(same)}
        return Row(f"Writing questions, with {BEAMS} beams", cells)

    yield row("Wenqu", ours)
    for number, (name, function) in enumerate(peers.items()):
        theirs = run.peer(f"writing.{function}", language, prompts)
        yield row(name, theirs)
        if number == 0:
            ratio = theirs.seconds / ours.seconds
            yield target(
                f"Generating questions ({language}), against {name}",
                f"{REACH}×",
                f"{ratio:.1f}×",
                ratio >= REACH,
                f"Likeness to the set's questions: {likeness(ours)} against {likeness(theirs)};"
                f" {len(ours.result)} questions.",
            )
