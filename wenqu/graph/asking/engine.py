"""Runs SPARQL on pyoxigraph. As a script, it does so in a process that can be killed."""

import contextlib
import json
import sys

from pyoxigraph import QuerySolutions, RdfFormat, Store

MAX_BYTES = 4 << 30

Rows = list[dict[str, str]]


def select(turtle: str, queries: list[str]) -> list[Rows]:
    store = Store()
    store.load(turtle, RdfFormat.TURTLE)
    found = []
    for query in queries:
        solutions = store.query(query)
        assert isinstance(solutions, QuerySolutions)
        variables = solutions.variables
        found.append(
            [{v.value: row[v].value for v in variables if row[v] is not None} for row in solutions]
        )
    return found


if __name__ == "__main__":
    # Windows has no such limit, and macOS refuses it.
    with contextlib.suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    json.dump(select(*json.load(sys.stdin)), sys.stdout)
