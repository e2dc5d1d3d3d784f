"""A question for each row of `write_questions`: a triple, a logical form, or a list of triples."""

from collections.abc import Mapping, Sequence
from typing import Any

from wenqu.graph.asking.checks import answer_kind
from wenqu.graph.asking.form import ANSWER, Edge, Form, Node, QueryError, Subgraph, Unknown
from wenqu.graph.asking.literal import literal_question
from wenqu.graph.asking.names import bare
from wenqu.graph.asking.prompt import form_slots
from wenqu.graph.asking.query import read_query
from wenqu.graph.asking.single import written_templates
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.templates import SUBJECT
from wenqu.graph.asking.tokens import name_in
from wenqu.graph.asking.writing import Candidate, candidates, paraphrase_all
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.questions.source import Style

Row = Mapping[str, Any]


def question_for_row(row: Row, language: str) -> str:
    return questions_for_rows([row], language)[0]


def questions_for_rows(rows: Sequence[Row], language: str, paraphrased: bool = True) -> list[str]:
    pack = Pack(language)
    read = [_triple(row) if "subject" in row else subgraph_in(row, pack) for row in rows]
    triples = [item for item in read if isinstance(item, Triple)]
    subgraphs = [item for item in read if isinstance(item, Subgraph)]
    singles = (
        filled(own[0].text, {SUBJECT: bare(triple.subject, pack)}, pack)
        for triple, own in zip(
            triples, written_templates([[t] for t in triples], pack), strict=True
        )
    )
    said = paraphrase_all(subgraphs, pack) if paraphrased else [[] for _ in subgraphs]
    written = candidates(subgraphs, said, Style.FROM_FORM, pack)
    others = (_best(s, own, pack) for s, own in zip(subgraphs, written, strict=True))
    return [next(singles if isinstance(item, Triple) else others) for item in read]


def subgraph_in(row: Row, pack: Pack) -> Subgraph:
    given = row.get("answers") or []
    answers = tuple(name_in(str(a)) for a in (given if isinstance(given, list) else [given]))
    try:
        if not isinstance(text := row.get("logical_form"), str):
            raise QueryError("A row needs subject, relation and object, logical_form, or triples.")
        form = read_query(_with_names(text, row.get("entities")), pack)
    except QueryError:
        if not row.get("triples"):
            raise
        form = _form_of(row["triples"], answers)
    return Subgraph(form, () if form.aggregate else answers)


def _triple(row: Row) -> Triple:
    parts = [row.get(name) for name in ("subject", "relation", "object")]
    if not all(isinstance(part, str | int | float) and str(part).strip() for part in parts[:2]):
        raise ValueError("A triple needs a subject and a relation, as text.")
    return Triple(str(parts[0]).strip(), str(parts[1]).strip(), str(parts[2] or ""))


def _with_names(text: str, entities: object) -> str:
    """`entities` gives the name of each identifier."""
    names = entities if isinstance(entities, dict) else {}
    for identifier in sorted(names, key=len, reverse=True):
        name = f"<{names[identifier]}>"
        for spelling in (f"<{identifier}>", f"ns:{identifier}", identifier):
            if spelling in text:
                text = text.replace(spelling, name)
                break
    return text


def _form_of(triples: object, answers: Sequence[str]) -> Form:
    """The answers, and whatever only leads to them, become variables."""
    if not isinstance(triples, list) or any(
        not isinstance(t, list) or len(t) != 3 for t in triples
    ):
        raise QueryError("Each of the triples must be [subject, relation, object].")
    facts = [[name_in(str(part)) for part in triple] for triple in triples]
    ends = [name for subject, _, object_ in facts for name in (subject, object_)]
    asked = {*answers, "?x"} & set(ends) or {ends[-1]}
    inner = {fact[0] for fact in facts} & {fact[2] for fact in facts} - {ends[0]}

    def node(name: str) -> Node:
        hidden = name.startswith(("?", "_:")) or name in inner
        return ANSWER if name in asked else Unknown(name) if hidden else name

    return Form(tuple(dict.fromkeys(Edge(node(s), r, node(o)) for s, r, o in facts)))


def _best(subgraph: Subgraph, written: list[Candidate], pack: Pack) -> str:
    """Every row gets a question, so only a lost name or constraint rules a wording out."""
    form = subgraph.form
    names = {slot: bare(str(name), pack) for name, slot in form_slots(form, pack).items()}
    for candidate in written:
        if not {"name", "constraint"} & set(candidate.faults):
            return filled(candidate.text, names, pack)
    return literal_question(form, answer_kind(form, subgraph.answers, pack), pack)
