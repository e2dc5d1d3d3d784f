"""A form as SPARQL, and its triples as Turtle.

Names become numbers, so nobody's text is ever part of a query, and a query can only select.
"""

from collections.abc import Iterator, Sequence

from pyoxigraph import Literal

from wenqu.graph.asking.form import Edges, Filter, Form, Node, QueryError, Unknown
from wenqu.graph.asking.magnitudes import magnitude
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

ORDERING = ("<", "<=", ">", ">=")


class Translation:
    def __init__(self, form: Form, pack: Pack) -> None:
        self._form, self._pack = form, pack
        self._numbers: dict[str, int] = {}
        self._variables = {unknown: f"v{n}" for n, unknown in enumerate(form.unknowns)}
        self._bounds = [f for f in form.filters if self._by_size(f)]
        measured = [node for f in self._bounds for node in (f.unknown, f.value)]
        measured += [form.extreme.by] if form.extreme else []
        measured += [form.answer] if form.aggregate in ("sum", "avg") else []
        self.measured = [node for node in dict.fromkeys(measured) if isinstance(node, Unknown)]

    def turtle(self, triples: Sequence[Triple]) -> str:
        term = self._term
        lines = [f"{term(t.subject)} {term(t.relation)} {term(t.object)}." for t in triples]
        if any(f.operator == "contains" for f in self._form.filters):
            lines += [f"{term(name)} <w:text> {Literal(name)}." for name in self._numbers]
        sized = {edge.relation for edge in self._form.all_edges if edge.object in self.measured}
        for value in {triple.object for triple in triples if triple.relation in sized}:
            if found := magnitude(value, self._pack):
                lines.append(
                    f"{term(value)} <w:size> {found.size:f}; <w:unit> {Literal(found.unit)}."
                )
        return "\n".join(lines)

    def rows_query(self, limit: int) -> str:
        order = ""
        if extreme := self._form.extreme:
            order = f"ORDER BY {'DESC' if extreme.largest else 'ASC'}({self._term(extreme.by)}size)"
        selected = " ".join(map(self._term, self._variables))
        where = " ".join([*self._patterns(), *map(self._filter, self._bounds)])
        return f"SELECT DISTINCT {selected} WHERE {{ {where} }} {order} LIMIT {limit}"

    def units_query(self, unknown: Unknown) -> str:
        where = " ".join(self._patterns())
        return f"SELECT DISTINCT ?unit WHERE {{ {where} {self._term(unknown)} <w:unit> ?unit }}"

    def bindings(self, rows: Sequence[dict[str, str]]) -> list[dict[Node, str]]:
        names, own = list(self._numbers), self._variables.items()
        return [{u: names[int(row[v][2:])] for u, v in own if v in row} for row in rows]

    def _patterns(self) -> Iterator[str]:
        form = self._form
        if form.among:
            yield f"VALUES {self._term(form.answer)} {{ {' '.join(map(self._term, form.among))} }}"
        yield self._group(form.edges)
        yield " UNION ".join(map(self._group, form.either))
        yield from (f"FILTER NOT EXISTS {self._group(group)}" for group in form.without)
        yield from (f"{term} <w:size> {term}size." for term in map(self._term, self.measured))
        yield from (self._filter(f) for f in form.filters if f not in self._bounds)

    def _group(self, edges: Edges) -> str:
        return "{ " + " ".join(" ".join(map(self._term, edge)) + "." for edge in edges) + " }"

    def _by_size(self, condition: Filter) -> bool:
        value = condition.value
        sized = isinstance(value, str) and magnitude(value, self._pack)
        return condition.operator in ORDERING or (condition.operator != "contains" and bool(sized))

    def _filter(self, condition: Filter) -> str:
        left, operator, value = self._term(condition.unknown), *condition[1:]
        if operator == "contains":
            return f"{left} <w:text> {left}text. FILTER CONTAINS({left}text, {Literal(str(value))})"
        if condition not in self._bounds:
            return f"FILTER({left} {operator} {self._term(value)})"
        if isinstance(value, Unknown):
            return f"FILTER({left}size {operator} {self._term(value)}size)"
        if not (bound := magnitude(value, self._pack)):
            raise QueryError(f"“{value}” is not an amount or a date, so nothing is {operator} it.")
        size = f"{left}size"
        if bound.size == int(bound.size):  # May 1900 is not later than 1900.
            dated = f'EXISTS {{ {left} <w:unit> "date" }}'
            size = f"IF({dated}, FLOOR({size}), {size})"
        return f"FILTER({size} {operator} {bound.size:f})"

    def _term(self, node: Node) -> str:
        if isinstance(node, Unknown):
            return f"?{self._variables[node]}"
        return f"<n:{self._numbers.setdefault(node, len(self._numbers))}>"
