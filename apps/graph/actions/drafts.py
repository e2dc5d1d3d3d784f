"""A question from the graph becomes a draft in the bank, tied to the query behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from apps.bank.actions.add_drafts import Placed, Proposal, add_drafts
from apps.bank.actions.record import changing
from apps.bank.models import GENERATED, Origin
from apps.domains.models import Domain
from apps.graph.actions.follow import bases_of, follow_triples
from apps.graph.models import Basis
from apps.graph.stored_forms import dump_form, evidence_of
from wenqu.graph.asking.draft import GraphDraft
from wenqu.graph.asking.form import Form


@dataclass(frozen=True)
class Worded:
    form: Form
    draft: GraphDraft

    @property
    def is_single(self) -> bool:
        return self.draft.shape == "single"

    @property
    def proposal(self) -> Proposal:
        draft, evidence = self.draft, evidence_of(self.draft.triples)
        start = evidence.rfind(draft.short_answer) if draft.shape != "count" else -1
        sources = {triple.origin for triple in draft.triples}
        return Proposal(
            draft.question,
            draft.answer,
            Origin.TRIPLE if self.is_single else Origin.SUBGRAPH,
            evidence,
            (start, start + len(draft.short_answer)) if start >= 0 else (0, 0),
            draft.similar,
            draft.confidence,
            document=sources.pop() if len(sources) == 1 else "",
        )


def place_drafts(domain: Domain, worded: Sequence[Worded]) -> list[Placed]:
    """A draft that nobody has touched gives way to a new wording; any other entry stands."""
    placed = []
    with changing(domain):
        for each in worded:
            if standing := _standing(domain, each):
                placed.append(standing)
                continue
            for result in add_drafts(domain, [each.proposal]):
                placed.append(result)
                if (
                    result.entry.origin in GENERATED
                    and result.entry.evidence == each.proposal.evidence
                ):
                    Basis.objects.get_or_create(entry=result.entry, defaults=_basis(each))
        # The triples may have changed while the model was writing.
        follow_triples(domain, [triple for each in worded for triple in each.draft.triples])
    return placed


def _standing(domain: Domain, worded: Worded) -> Placed | None:
    same = domain.entries.filter(basis__in=bases_of(domain).filter(key=worded.form.key), doubt="")
    same.unreviewed().exclude(question=worded.draft.question).delete()
    entry = same.first()
    return Placed(worded.proposal, entry, is_new=False) if entry else None


def _basis(worded: Worded) -> dict[str, object]:
    first = worded.draft.triples[0]
    single = {"subject": first.subject, "relation": first.relation} if worded.is_single else {}
    return {"key": worded.form.key, "form": dump_form(worded.form), **single}
