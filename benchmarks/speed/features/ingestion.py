"""From sending a file to a new domain until it can be asked about."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from benchmarks.sample_files import FORMATS
from benchmarks.speed import inputs
from benchmarks.speed.features.domains import new_domain
from benchmarks.speed.features.table import feature
from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.timing import Timed, timed

TABLE = "Reading files"
# The three ways share their readers, so only a full run takes every format through each.
EVERY_WAY = ".docx"
# A row is a passage, and a file in a zip is 150.
FEWER = {".csv": 4, ".xlsx": 4, ".zip": 5}

File = tuple[str, Callable[[], bytes]]


def measure(run: Run) -> Iterator[Row]:
    through_api(run, ("warm-up.md", partial(inputs.regulation, run.data, 1)))
    ways = {"API and job": through_api, "page and job": through_page, "command": through_command}
    for suffix, (make, usual) in FORMATS.items():
        small, large = (round(usual * share / FEWER.get(suffix, 1)) for share in run.size.files)
        sizes = max(small, 1), max(large, 2)
        files = [(f"sample{suffix}", cache(partial(make, size))) for size in sizes]
        for way, send in ways.items():
            if send is through_api or suffix == EVERY_WAY or run.size.name == "full":
                yield feature(TABLE, f"`{suffix}`", way, partial(send, run), files)


def through_api(run: Run, file: File) -> Timed:
    name, make = file
    return _counted(timed(run.site.upload, new_domain(run), name, make()))


def through_page(
    run: Run, file: File, page: str = "documents/upload/", field: str = "files"
) -> Timed:
    slug, fields = new_domain(run), {field: (file[0], file[1]())}

    def send() -> dict[str, Any]:
        run.site.post(f"/d/{slug}/{page}", **fields)
        return run.site.finish(slug)

    return _counted(timed(send))


def through_command(run: Run, file: File) -> Timed:
    installation = run.site.installation
    (path := installation.folder / file[0]).write_bytes(file[1]())
    done = timed(installation.output, "ingest", new_domain(run), path, "--json")
    return Timed(done.seconds, _amount([*map(json.loads, done.result.splitlines())]))


def _counted(job: Timed) -> Timed:
    result = job.result["result"]
    return Timed(job.seconds, _amount(result.get("files") or [result]) or job.result["message"])


def _amount(results: list[dict[str, Any]]) -> str:
    totals = {n: sum(r.get(n, 0) for r in results) for n in ("passages", "pairs", "triples")}
    return ", ".join(f"{total:,} {name}" for name, total in totals.items() if total)
