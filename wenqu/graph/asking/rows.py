"""A question for each row of `write_questions`: a triple, a logical form, or a list of triples."""

from collections.abc import Mapping, Sequence
from typing import Any

from wenqu.graph.asking.checks import answer_kind
from wenqu.graph.asking.form import Subgraph
from wenqu.graph.asking.literal import literal_question
from wenqu.graph.asking.names import bare
from wenqu.graph.asking.prompt import form_slots
from wenqu.graph.asking.row_forms import subgraph_in
from wenqu.graph.asking.single import written_templates
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.templates import SUBJECT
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


def _triple(row: Row) -> Triple:
    parts = [row.get(name) for name in ("subject", "relation", "object")]
    if not all(isinstance(part, str | int | float) and str(part).strip() for part in parts[:2]):
        raise ValueError("A triple needs a subject and a relation, as text.")
    return Triple(str(parts[0]).strip(), str(parts[1]).strip(), str(parts[2] or ""))


def _best(subgraph: Subgraph, written: list[Candidate], pack: Pack) -> str:
    """Every row gets a question, so only a lost name or constraint rules a wording out."""
    form = subgraph.form
    names = {slot: bare(str(name), pack) for name, slot in form_slots(form, pack).items()}
    for candidate in written:
        if not {"name", "constraint"} & set(candidate.faults):
            return filled(candidate.text, names, pack)
    return literal_question(form, answer_kind(form, subgraph.answers, pack), pack)
