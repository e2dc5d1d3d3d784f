"""Instantiates a form in a graph."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice

from wenqu.graph.asking import engine
from wenqu.graph.asking.form import Form, Node, QueryError, Subgraph, Unknown
from wenqu.graph.asking.magnitudes import Magnitude, magnitude, written
from wenqu.graph.asking.rdf import Translation
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

MAX_ROWS = 2000
MAX_TRIPLES = 300_000
SECONDS = 10

Binding = dict[Node, str]
Select = Callable[[str, list[str]], list[engine.Rows]]


def run_bounded(
    form: Form, triples: Iterable[Triple], pack: Pack, seconds: float = SECONDS
) -> Subgraph:
    """For a query that someone typed. pyoxigraph can't be interrupted, so it runs apart."""
    return run(form, triples, pack, partial(_select_apart, seconds))


def run(
    form: Form, triples: Iterable[Triple], pack: Pack, select: Select = engine.select
) -> Subgraph:
    relations = form.relations
    needed = list(islice((t for t in triples if t.relation in relations), MAX_TRIPLES + 1))
    if len(needed) > MAX_TRIPLES:
        raise QueryError(f"The query's relations have more than {MAX_TRIPLES:,} triples.")
    sparql = Translation(form, pack)
    queries = [sparql.rows_query(MAX_ROWS + 1), *map(sparql.units_query, sparql.measured)]
    rows, *units = select(sparql.turtle(needed), queries)
    if len(rows) > MAX_ROWS:
        raise QueryError(f"The query matches more than {MAX_ROWS:,} rows. Add a condition.")
    for unknown, found in zip(sparql.measured, units, strict=True):
        _check_units(unknown, {row["unit"] for row in found}, form, pack)
    bindings = sparql.bindings(rows)
    values = [binding[form.answer] for binding in _winners(form, bindings, pack)]
    answers = tuple(dict.fromkeys(values if form.extreme else sorted(values)))
    return Subgraph(form, answers, _matched(form, bindings, needed), _total(form, values, pack))


def _select_apart(seconds: float, turtle: str, queries: list[str]) -> list[engine.Rows]:
    command, given = [sys.executable, "-P", engine.__file__], json.dumps([turtle, queries])
    try:
        done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise QueryError(f"The query was stopped after {seconds:g} seconds.") from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or "it ran out of memory"
        raise QueryError(f"The query failed: {cause}")
    return list(json.loads(done.stdout))


def _check_units(unknown: Unknown, units: set[str], form: Form, pack: Pack) -> None:
    bounds = [f.value for f in form.filters if f.unknown == unknown and isinstance(f.value, str)]
    units = units | {found.unit for bound in bounds if (found := magnitude(bound, pack))}
    if len(units - {""}) > 1:
        listed = ", ".join(sorted(units - {""})[:5])
        raise QueryError(f"The values of ?{unknown.name} are in different units: {listed}.")


def _size(value: str, pack: Pack) -> Magnitude:
    return magnitude(value, pack) or Magnitude(Decimal(0), "")


def _winners(form: Form, bindings: list[Binding], pack: Pack) -> list[Binding]:
    if not form.extreme or not bindings:
        return bindings
    sizes = [_size(binding[form.extreme.by], pack).size for binding in bindings]
    leading = set(sizes[: form.extreme.places])
    return [binding for binding, size in zip(bindings, sizes, strict=True) if size in leading]


def _total(form: Form, values: list[str], pack: Pack) -> str:
    if not form.aggregate or not values:
        return ""
    if form.aggregate == "count":
        return str(len(set(values)))
    sizes = [_size(value, pack) for value in values]
    total = sum((m.size for m in sizes), Decimal()) / (len(sizes) if form.aggregate == "avg" else 1)
    return written(total, max(m.unit for m in sizes), pack)


def _matched(form: Form, bindings: list[Binding], triples: Sequence[Triple]) -> tuple[Triple, ...]:
    """The losers of a comparison too: the answer changes if they do."""
    known: dict[tuple[Node, ...], Triple] = {(t.subject, t.relation, t.object): t for t in triples}
    facts = [
        (binding.get(subject, subject), relation, binding.get(object_, object_))
        for binding in bindings
        for subject, relation, object_ in sum(form.either, form.edges)
    ]
    return tuple(dict.fromkeys(known[fact] for fact in facts if fact in known))
