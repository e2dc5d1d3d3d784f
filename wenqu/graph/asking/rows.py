"""A question for each row of `write_questions`: a triple, a logical form, or a list of triples."""

from collections.abc import Mapping, Sequence
from typing import Any

from wenqu.graph.asking.form import Subgraph
from wenqu.graph.asking.listing import recased
from wenqu.graph.asking.names import bare
from wenqu.graph.asking.prompt import form_slots
from wenqu.graph.asking.row_forms import subgraph_in
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.writing import Candidate, candidates, paraphrase_all
from wenqu.packs import Pack
from wenqu.questions.source import Style

Row = Mapping[str, Any]

# Every row gets a question, so the checks that only doubt a wording don't rule it out here.
WRONG = {"name", "class", "constraint", "question word", "invention"}


def question_for_row(row: Row, language: str) -> str:
    return questions_for_rows([row], language)[0]


def questions_for_rows(rows: Sequence[Row], language: str) -> list[str]:
    pack = Pack(language)
    read, written = [(style_of(row), subgraph_in(row, pack)) for row in rows], {}
    for style in (Style.TEMPLATE, Style.FROM_FORM):
        own = [subgraph for wanted, subgraph in read if wanted is style]
        said = paraphrase_all(own, pack) if style is Style.FROM_FORM else [[] for _ in own]
        written[style] = iter(candidates(own, said, style, pack))
    return [best(subgraph, next(written[style]), pack) for style, subgraph in read]


def style_of(row: Row) -> Style:
    return Style.TEMPLATE if "subject" in row else Style.FROM_FORM


def best(subgraph: Subgraph, written: Sequence[Candidate], pack: Pack) -> str:
    def doubt(candidate: Candidate) -> tuple[bool, bool]:
        lost = "relation" in candidate.faults and candidate.origins == ("model",)
        unnamed = "name" in candidate.faults and "pattern" not in candidate.origins
        return unnamed, lost or bool(WRONG & set(candidate.faults))

    names = {slot: bare(str(name), pack) for name, slot in form_slots(subgraph.form, pack).items()}
    if subgraph.opening:
        return recased(filled(written[0].text, names, pack), subgraph)
    return filled(min(written, key=doubt).text, names, pack)
