"""Reads S-expressions as GrailQA writes them: (COUNT (JOIN 籍贯 泉州))."""

from dataclasses import replace
from itertools import count

from wenqu.graph.asking.form import (
    ANSWER,
    Edge,
    Extreme,
    Filter,
    Form,
    Node,
    Operator,
    Unknown,
)
from wenqu.graph.asking.tokens import NAME, Tokens, name_in

TOKEN = rf"{NAME}|[^\s()]+"
COMPARISONS: dict[str, Operator] = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def read_s_expression(text: str, class_relation: str) -> Form:
    """A bare name in an AND is a class: the object of `class_relation`."""
    return _Reader(text, class_relation).query()


class _Reader(Tokens):
    def __init__(self, text: str, class_relation: str) -> None:
        super().__init__(text, TOKEN)
        self._class_relation = class_relation
        self._form = Form(())
        self._fresh = (Unknown(f"v{number}") for number in count())

    def query(self) -> Form:
        self._members(ANSWER, outermost=True)
        if self.next:
            raise self.unexpected("the end of the query")
        return self._form

    def _members(self, node: Unknown, outermost: bool = False) -> None:
        """Reads a set, and says that `node` is in it."""
        if not self.skip("("):
            self._add(Edge(node, self._class_relation, self._name()))
            return
        whole = ("count", "argmax", "argmin") if outermost else ()
        function = self.expect("and", "join", *COMPARISONS, *whole)
        if function == "join":
            self._path(node, None)
        elif function in COMPARISONS:
            self._path(node, value := next(self._fresh))
            bound = Filter(value, COMPARISONS[function], self._name())
            self._form = replace(self._form, filters=(*self._form.filters, bound))
        else:
            self._members(node)
        while function == "and" and self.next != ")":
            self._members(node)
        if function == "count":
            self._form = replace(self._form, aggregate="count")
        elif function in whole:
            self._path(node, value := next(self._fresh))
            self._form = replace(self._form, extreme=Extreme(value, function == "argmax"))
        self.expect(")")

    def _path(self, start: Node, end: Node | None) -> None:
        """With no `end`, the name or set that follows the relation is the end."""
        steps, nested = self._steps(), False
        if end is None:
            nested = self.next == "("
            end = next(self._fresh) if nested else self._name()
        nodes = [start, *(next(self._fresh) for _ in steps[1:]), end]
        if nested and isinstance(end, Unknown):
            self._members(end)
        for (relation, backwards), a, b in zip(steps, nodes, nodes[1:], strict=False):
            self._add(Edge(b, relation, a) if backwards else Edge(a, relation, b))

    def _steps(self) -> list[tuple[str, bool]]:
        if not self.skip("("):
            return [(self._name(), False)]
        if self.expect("r", "join") == "r":
            steps = [(relation, not backwards) for relation, backwards in reversed(self._steps())]
        else:
            steps = self._steps() + self._steps()
        self.expect(")")
        return steps

    def _add(self, edge: Edge) -> None:
        self._form = replace(self._form, edges=(*self._form.edges, edge))

    def _name(self) -> str:
        if self.next in ("(", ")"):
            raise self.unexpected("a name")
        return name_in(self.take()).partition("^^")[0]
