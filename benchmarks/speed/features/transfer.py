"""Starting up, importing, exporting and backing up."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.features import ingestion
from benchmarks.speed.features.domains import Stocked, stocked
from benchmarks.speed.features.table import feature, noted
from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.site import SETTINGS
from benchmarks.speed.timing import Timed
from tests.installation import Installation

TABLE = "Importing and exporting"
EXPORTS = {"passages": "documents/passages", "bank": "bank/entries", "triples": "graph/triples"}
CONCEPTNET_ROWS = 100, 10_000


def measure(run: Run) -> Iterator[Row]:
    yield from _imports(run)
    for what, page in EXPORTS.items():
        ways = {
            "page, .xlsx": partial(_download, run, f"/d/{{}}/{page}.xlsx"),
            "API, .csv": partial(
                _download, run, f"/api/v1/domains/{{}}/export?what={what}&format=csv"
            ),
            "command, .jsonl": partial(_export, run, what),
        }
        for way, work in ways.items():
            yield feature(TABLE, f"Exporting {what}", way, work, stocked(run))
    with tempfile.TemporaryDirectory() as folder:
        yield from _upkeep(run, Path(folder))


def _imports(run: Run) -> Iterator[Row]:
    for name, make, sizes, page, field in [
        ("an FAQ", inputs.faq_file, run.size.entries, "bank/import/", "sheet"),
        ("triples", inputs.triple_file, run.size.triples, "graph/sources/import/", "files"),
    ]:
        files = [("rows.csv", partial(make, run.data, size)) for size in sizes]
        ways = {
            "page and job": partial(ingestion.through_page, run, page=page, field=field),
            "API and job": partial(ingestion.through_api, run),
            "command": partial(ingestion.through_command, run),
        }
        for way, work in ways.items():
            yield feature(TABLE, f"Importing {name}", way, work, files)


def _download(run: Run, path: str, domain: Stocked) -> Timed:
    return noted(domain, run.site.get, path.format(domain.slug))


def _export(run: Run, what: str, domain: Stocked) -> Timed:
    return noted(domain, run.site.installation.output, "export", domain.slug, "--what", what)


def _upkeep(run: Run, folder: Path) -> Iterator[Row]:
    """The small site has only the demonstration domains."""
    small, table = Installation(folder / "small", **SETTINGS), "Upkeep"
    first = noted("a first start", _start_and_stop, small)
    starts = [first, Timed(run.site.seconds_to_start, "with both domains")]
    yield feature(table, "Starting", "command", lambda start: start, starts)
    files = {small: folder / "small.zip", run.site.installation: folder / "large.zip"}

    def back_up(site: Installation) -> Timed:
        seconds = noted("", site.output, "backup", files[site]).seconds
        return Timed(seconds, f"{files[site].stat().st_size / 1e6:.1f} MB")

    def restore(site: Installation) -> Timed:
        empty = Installation(files[site].with_suffix(".restored"), **SETTINGS)
        return noted("that backup", empty.output, "restore", files[site])

    def load_facts(count: int) -> Timed:
        rows = inputs.rows_of(run.data, "conceptnet/zh")[:count]
        (path := folder / "facts.jsonl").write_text(inputs.lines(rows), "utf-8")
        return noted(f"{count:,} rows", small.output, "load_conceptnet", path)

    yield feature(table, "Backing up", "command", back_up, [*files])
    yield feature(table, "Restoring", "command", restore, [*files])
    yield feature(table, "Loading ConceptNet", "command", load_facts, CONCEPTNET_ROWS)


def _start_and_stop(installation: Installation) -> None:
    with installation.start():
        pass
