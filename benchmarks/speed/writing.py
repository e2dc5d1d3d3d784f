"""Questions written per second, against transformers with the same weights and beams."""

import random
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean

from benchmarks.speed.report import Row, share, target
from benchmarks.speed.run import Run
from benchmarks.speed.timing import Timed, timed
from wenqu.packs import Pack
from wenqu.questions.source import Prompt, Style
from wenqu.questions.writer import load_writer
from wenqu.questions.written import BEAMS, AnyWriter
from wenqu.training.corpus import read_rows

REACH = 10
SETS = {"zh": "clauses/clauses.dev.jsonl.gz", "en": "reading/xquad-en.test.jsonl.gz"}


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


def written(writer: AnyWriter, prompts: Sequence[Prompt]) -> Timed:
    """The first prompt only warms the writer up."""

    def write(given: Sequence[Prompt]) -> list[str]:
        found = (own[Style.FORMAL] for own in writer.write_all(given, {Style.FORMAL: BEAMS}))
        return [best[0].text if best else "" for best in found]

    write(prompts[:1])
    return timed(write, prompts[1:])


def prompts_of(data: Path, language: str, count: int) -> list[tuple[Prompt, str]]:
    """Each with the set's own question."""
    rows = read_rows(data / SETS[language])
    rows = [row for row in rows if row["answers"] and row.get("kind") not in ("yes", "no")]
    return [
        (Prompt(row["title"], row["context"], (a["start"], a["start"] + len(a["text"]))), question)
        for row in random.Random(0).sample(rows, count)
        for a, question in [(row["answers"][0], row["question"])]
    ]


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
