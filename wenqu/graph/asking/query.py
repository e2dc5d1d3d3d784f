"""An editor's query, in either syntax."""

from wenqu.graph.asking.form import Form, QueryError, Unknown
from wenqu.graph.asking.names import rules
from wenqu.graph.asking.s_expression import read_s_expression
from wenqu.graph.asking.sparql import read_sparql
from wenqu.packs import Pack

MAX_EDGES = 12


def read_query(text: str, pack: Pack) -> Form:
    if text.lstrip().startswith("("):
        form = read_s_expression(text, rules(pack)["names"]["class_relation"])
    else:
        form = read_sparql(text)
    if len(form.all_edges) > MAX_EDGES:
        raise QueryError(f"A query can have at most {MAX_EDGES} triple patterns.")
    used = {form.answer, *(node for f in form.filters for node in (f.unknown, f.value))}
    used.update([form.extreme.by] if form.extreme else [])
    for group in form.either or [()]:
        bound = {node for edge in form.edges + group for node in (edge.subject, edge.object)}
        if free := sorted(node.name for node in used - bound if isinstance(node, Unknown)):
            raise QueryError(f"No triple pattern gives ?{free[0]} a value.")
    return form
