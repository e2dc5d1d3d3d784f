"""Reads the part of SPARQL that a question can say.

The text never reaches the query engine: `running` writes a new query from the form.
"""

import re
from dataclasses import replace
from typing import Any, cast

from wenqu.graph.asking.form import (
    Edge,
    Edges,
    Extreme,
    Filter,
    Form,
    Node,
    Operator,
    QueryError,
    Unknown,
)
from wenqu.graph.asking.tokens import NAME, Tokens, name_in

TOKEN = rf"{NAME}|[?$]\w+|-?\d+(?:\.\d+)?(?!\w)|\w*:(?:[\w.-]*\w)?|\w+|[<>!]=|&&|\|\|"
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
REMOTE_OR_WRITING = ("service", "load", "from", "insert", "delete", "clear", "drop", "create")


def read_sparql(text: str) -> Form:
    return _Reader(text).query()


class _Reader(Tokens):
    def __init__(self, text: str) -> None:
        super().__init__(text, TOKEN)
        self._parts: dict[str, Any] = {"filters": (), "either": (), "without": ()}
        self._steps = 0

    def unexpected(self, wanted: str) -> QueryError:
        if self.next in REMOTE_OR_WRITING:
            return QueryError(f"{self.next.upper()} is refused: queries only read this graph.")
        return super().unexpected(wanted)

    def query(self) -> Form:
        while self.skip("prefix"):
            self.take(), self.take()
        self.expect("select")
        self.skip("distinct")
        self._selection()
        self.skip("where")
        edges = self._group(outermost=True)
        form = self._ordered(Form(edges, **self._parts))
        if self.next:
            raise self.unexpected("the end of the query")
        return form

    def _selection(self) -> None:
        bracketed = self.skip("(")
        function = self.skip("count", "sum", "avg", "max", "min")
        answer = self._parts["answer"] = self._unknown()
        if function in ("max", "min"):
            self._parts["extreme"] = Extreme(answer, function == "max")
        elif function:
            self._parts["aggregate"] = function
        if self.skip("as"):
            self._unknown()
        if bracketed:
            self.expect(")")

    def _ordered(self, form: Form) -> Form:
        extreme = None
        if self.skip("order"):
            self.expect("by")
            largest = self.skip("asc", "desc") == "desc"
            extreme = Extreme(self._unknown(), largest)
        if not self.skip("limit"):
            return form
        if not re.fullmatch(r"[1-9]\d{0,5}", self.next):
            raise self.unexpected("a number above zero")
        places = int(self.take())
        # Without an order, a limit would make part of the answer pass for the whole.
        return replace(form, extreme=extreme._replace(places=places)) if extreme else form

    def _group(self, outermost: bool = False) -> Edges:
        self.expect("{")
        edges: Edges = ()
        while not self.skip("}"):
            if outermost and self.next in ("{", "filter", "minus", "values"):
                edges += self._constraint()
            elif not self.skip("."):
                edges += self._statement()
        return edges

    def _constraint(self) -> Edges:
        word = self.skip("filter", "minus", "values")
        if word == "minus" or (word == "filter" and self.skip("not") and self.expect("exists")):
            self._parts["without"] += (self._group(),)
        elif word == "filter":
            self._condition()
        elif word == "values":
            self._values()
        else:
            groups = [self._group()]
            while self.skip("union"):
                groups.append(self._group())
            if len(groups) == 1:
                return groups[0]
            if self._parts["either"]:
                raise QueryError("A query can have only one set of UNIONs.")
            self._parts["either"] = tuple(groups)
        return ()

    def _values(self) -> None:
        if self._unknown() != self._parts["answer"]:
            raise QueryError("VALUES can only list choices for the selected variable.")
        self.expect("{")
        names = [self._name()]
        while not self.skip("}"):
            names.append(self._name())
        self._parts["among"] = tuple(names)

    def _condition(self) -> None:
        if self.skip("("):
            self._condition()
            while self.skip("&&"):
                self._condition()
            self.expect(")")
        elif function := self.skip("regex", "contains"):
            self.expect("(")
            unknown, _, part = self._unknown(), self.expect(","), self._name()
            if function == "regex" and re.search(r"[\\^$*+?|\[(]", part):
                raise QueryError("REGEX can only look for plain text.")
            self.expect(")")
            self._parts["filters"] += (Filter(unknown, "contains", part),)
        else:
            left, operator, right = self._node(), self.expect(*MIRRORED), self._node()
            if isinstance(left, str):
                left, operator, right = right, MIRRORED[operator], left
            if isinstance(left, str):
                raise QueryError("A FILTER must compare a variable.")
            self._parts["filters"] += (Filter(left, cast(Operator, operator), right),)

    def _statement(self) -> Edges:
        subject, edges = self._node(), []
        while True:
            start, relation = subject, self._name()
            while self.skip("/"):
                self._steps += 1
                edges.append(Edge(start, relation, Unknown(f"/{self._steps}")))
                start, relation = edges[-1].object, self._name()
            edges.append(Edge(start, relation, self._node()))
            while self.skip(","):
                edges.append(Edge(start, relation, self._node()))
            if not self.skip(";") or self.next in (".", "}"):
                return tuple(edges)

    def _node(self) -> Node:
        return (
            self._unknown() if self.next[:1] in ("?", "$") or self.next == "str" else self._name()
        )

    def _unknown(self) -> Unknown:
        if self.skip("str") or self.next == "(":
            self.expect("(")
            self.skip("distinct")
            unknown = self._unknown()
            self.expect(")")
            return unknown
        if not re.fullmatch(r"[?$]\w+", self.next):
            raise self.unexpected("a variable")
        return Unknown(self.take()[1:])

    def _name(self) -> str:
        if re.fullmatch(r"\w*:.+", self.next):
            return self.take().partition(":")[2]
        if not re.match(r"""[<"'].+[>"']|-?\d""", self.next, re.DOTALL):
            raise self.unexpected('a <name> or a "value"')
        return name_in(self.take())
