"""Times every feature, beside the peers where there are any, and prints a Markdown report.

Rows are shown on stderr and saved in FOLDER as they come. See docs/speed.md.
"""

import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.evaluation import options
from benchmarks.speed import answers, indexing, others, rates, report, serving, setup, writing
from benchmarks.speed.features import asking, generation, ingestion, pages, riddles, transfer
from benchmarks.speed.peer import ROOT
from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.sizes import SIZES
from wenqu.runtime.model import CORES

Part = Callable[[Run], Iterator[Row]]

# Those with a target come first, so that a run that is cut short has them.
PARTS: dict[str, Part] = {
    "setup": setup.make_ready,
    "answers": answers.alone,
    "askers": answers.together,
    "bank": serving.from_the_bank,
    "indexing": indexing.compare,
    "writing-zh": writing.chinese,
    "writing-en": writing.english,
    "busy": serving.while_generating,
    "cold": serving.from_cold,
    "memory": others.memory,
    "scale": others.scale,
    "queries": others.queries,
    "rates": rates.shares,
    "ingestion": ingestion.measure,
    "asking": asking.measure,
    "pages": pages.measure,
    "transfer": transfer.measure,
    "generation": generation.measure,
    "game": riddles.measure,
    "logs": others.logs,
    "riddles": others.riddles,
}


def rows_of(name: str, run: Run) -> Iterator[Row]:
    """The last says how the part ended."""
    began, ending = time.perf_counter(), "done"
    try:
        yield from PARTS[name](run)
    except Exception as error:  # noqa: BLE001  The other parts still have their turn.
        traceback.print_exc()
        ending = f"failed: {error!r:.200}"
    git = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(git, cwd=ROOT, capture_output=True, text=True).stdout
    cells = {"Part": name, "Size": run.size.name, "Cores": str(CORES), "Commit": commit}
    cells["Ended (UTC)"] = f"{datetime.now(UTC):%Y-%m-%d %H:%M}"
    yield Row(report.RUNS, cells | {"Took": f"{time.perf_counter() - began:.0f} s", "How": ending})


def measure(name: str, run: Run, path: Path) -> list[Row]:
    rows: list[Row] = []
    for row in rows_of(name, run):
        if not rows or rows[-1].table != row.table:
            print(report.heading(row), file=sys.stderr)
        print(report.line(row.cells.values()), file=sys.stderr)
        rows.append(row)
        report.save(rows, path)
    return rows


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=[*PARTS], metavar="PART")
    parser.add_argument("--size", choices=SIZES, default="quick")
    parser.add_argument("--peers", help="their Python; by default FOLDER/peers/bin/python")
    parser.epilog = f"The parts: {', '.join(PARTS)}."
    args = parser.parse_args()
    peers = args.peers or str((args.folder / "peers").resolve() / "bin" / "python")
    paths = {name: args.folder / args.size / f"{name}.json" for name in PARTS}
    text, failed = "", []
    # So that being told to end also stops the site and the peers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Run(args.data, args.folder, SIZES[args.size], peers) as run:
        for name in args.only:
            if measure(name, run, paths[name])[-1].cells["How"] != "done":
                failed.append(name)
            text = report.markdown(filter(Path.exists, paths.values()))
            (args.folder / f"{args.size}.md").write_text(text, "utf-8")
    print(text, end="")
    sys.exit(f"Failed: {', '.join(failed)}." if failed else None)


if __name__ == "__main__":
    main()
