"""Each kind of generation, in a new domain that holds only its input."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.generated_riddles import GRAPH
from benchmarks.speed import inputs
from benchmarks.speed.features.domains import new_domain
from benchmarks.speed.features.table import feature, noted
from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.timing import Timed, timed

TABLE = "Generating"
SOURCES = {"clauses": (inputs.regulation, "a.md"), "triples": (inputs.triple_file, "a.csv")}
SETS = {
    "passages": "reading/cmrc2018.dev",
    "triples": "triples/kgclue.dev",
    "logical forms": "subgraphs/ckbqa.dev",
}
# Only drafting writes with a model, so the other jobs are given this many times the input.
MORE = 5
RIDDLES = "riddles/manage/generate/"
GRAPH_ROWS = 250, 500

# Works in the domain of that slug, and says what came of it.
Work = Callable[[Run, str], str]


def _api(path: str, run: Run, slug: str) -> str:
    run.site.domain(slug).call("POST", path, {})
    return str(run.site.finish(slug)["message"])


def _page(path: str, run: Run, slug: str, **fields: str) -> str:
    run.site.post(f"/d/{slug}/{path}", **fields)
    return str(run.site.finish(slug)["message"])


def _command(run: Run, slug: str) -> str:
    return str(run.site.installation.output("generate", slug))


DRAFTING: dict[str, Work] = {
    "page and job": partial(_page, "bank/generate/"),
    "API and job": partial(_api, "jobs/generate"),
    "command": _command,
}
OTHERS: list[tuple[str, str, str, Work]] = [
    ("Finding triples", "API and job", "clauses", partial(_api, "graph/proposals/find")),
    ("Finding conflicts", "API and job", "clauses", partial(_api, "conflicts/find")),
]


def measure(run: Run) -> Iterator[Row]:
    sizes = run.size.drafted
    _in_new_domain(run, "clauses", DRAFTING["API and job"], 1)  # loads the worker's models
    for source in SOURCES:
        for way, work in DRAFTING.items():
            drafting = partial(_in_new_domain, run, source, work)
            yield feature(TABLE, f"Drafts from {source}", way, drafting, sizes)
    for source, name in SETS.items():
        writing = partial(_write, run, name)
        yield feature(TABLE, f"`write_questions` from {source}", "command", writing, sizes)
    for name, way, source, work in OTHERS:
        job = partial(_in_new_domain, run, source, work)
        yield feature(TABLE, name, way, job, [MORE * size for size in sizes])
    for source in ("facts", "characters"):
        riddles = partial(_page, RIDDLES, source=source)
        job = partial(_in_new_domain, run, "clauses", riddles)
        yield feature(TABLE, f"Riddles from {source}", "page and job", job, sizes)
    job = partial(_riddles_from_graph, run)
    yield feature(TABLE, "Riddles from triples", "page and job", job, GRAPH_ROWS)


def _in_new_domain(run: Run, source: str, work: Work, size: int) -> Timed:
    slug, (make, name) = new_domain(run), SOURCES[source]
    run.site.upload(slug, name, make(run.data, size))
    done = timed(work, run, slug)
    return Timed(done.seconds, f"{size} {source}. {done.result}")


def _write(run: Run, name: str, count: int) -> Timed:
    lines = inputs.lines(inputs.rows_of(run.data, name)[:count])
    return noted(f"{count} rows", run.site.installation.output, "write_questions", input=lines)


def _riddles_from_graph(run: Run, rows: int) -> Timed:
    """A riddle needs several triples on each of several things of one kind."""
    slug, content = new_domain(run), b"".join(GRAPH.read_bytes().splitlines(True)[:rows])
    count = run.site.upload(slug, "graph.csv", content)["result"]["triples"]
    done = timed(_page, RIDDLES, run, slug, source="triples")
    return Timed(done.seconds, f"{count} triples. {done.result}")
