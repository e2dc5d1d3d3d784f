"""A logical form as JSON, and its triples as an entry's evidence."""

from collections.abc import Iterable
from typing import Any

from wenqu.graph.asking.form import Edge, Edges, Extreme, Filter, Form, Node, Unknown
from wenqu.graph.triple import Triple

UNKNOWN = "?"


def evidence_of(triples: Iterable[Triple]) -> str:
    return "\n".join(sorted({f"{t.subject}｜{t.relation}｜{t.object}" for t in triples}))


def dump_form(form: Form) -> dict[str, Any]:
    return {name: _plain(value) for name, value in vars(form).items()}


def load_form(stored: dict[str, Any], renamed: dict[str, str] | None = None) -> Form:
    def node(value: Any) -> Node:
        if isinstance(value, dict):
            return Unknown(value[UNKNOWN])
        return (renamed or {}).get(value, value)

    def edges(group: list[Any]) -> Edges:
        return tuple(Edge(node(start), relation, node(end)) for start, relation, end in group)

    extreme = stored["extreme"]
    return Form(
        edges(stored["edges"]),
        Unknown(stored["answer"][UNKNOWN]),
        tuple(Filter(Unknown(u[UNKNOWN]), sign, node(v)) for u, sign, v in stored["filters"]),
        tuple(map(edges, stored["either"])),
        tuple(map(edges, stored["without"])),
        tuple(str(node(name)) for name in stored["among"]),
        Extreme(Unknown(extreme[0][UNKNOWN]), *extreme[1:]) if extreme else None,
        stored["aggregate"],
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Unknown):
        return {UNKNOWN: value.name}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value
