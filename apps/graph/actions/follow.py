"""Entries follow the triples that they rest on. Call these inside `changing`."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache

from django.db.models import Q, QuerySet

from apps.accounts.models import Visitor
from apps.bank.actions.return_to_review import return_to_review
from apps.bank.models import Doubt, Entry
from apps.domains.models import Domain
from apps.graph.models import Basis
from apps.graph.stored_forms import dump_form, evidence_of, load_form
from wenqu.graph.asking.form import Form, QueryError, Unknown
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

# Others wait while a query runs again, so over more triples its entry simply goes to review.
MOST_RERUN = 5000


def follow_triples(domain: Domain, changed: Sequence[Triple], by: Visitor | None = None) -> None:
    """`changed` have come or gone. An entry goes back to review if its triples now differ."""
    bases = bases_of(domain).select_related("entry")
    asked = {(triple.subject, triple.relation) for triple in changed}
    for basis in bases.filter(subject__in={subject for subject, _ in asked}):
        if (basis.subject, basis.relation) in asked:
            own = domain.triples.filter(subject=basis.subject, relation=basis.relation)
            _settle(basis.entry, evidence_of(own.facts()), by)
    _follow_queries(domain, bases.filter(subject=""), changed, by)


def follow_renaming(domain: Domain, old: str, new: str) -> None:
    """Call it before `follow_triples`."""
    for basis in bases_of(domain).filter(Q(subject=old) | Q(subject="")):
        form = load_form(basis.form, {old: new})
        if form != load_form(basis.form):
            basis.form, basis.key, basis.subject = dump_form(form), form.key, basis.subject and new
            basis.save()


def bases_of(domain: Domain) -> QuerySet[Basis]:
    return Basis.objects.filter(entry__domain=domain)


def _follow_queries(
    domain: Domain, bases: QuerySet[Basis], changed: Sequence[Triple], by: Visitor | None
) -> None:
    from wenqu.graph.asking.running import run

    @cache
    def triples_of(relations: frozenset[str]) -> list[Triple]:
        return domain.triples.filter(relation__in=relations).facts(MOST_RERUN + 1)

    by_relation = defaultdict(list)
    for triple in changed:
        by_relation[triple.relation].append(triple)
    for basis in bases:
        form = load_form(basis.form)
        if not any(_may_match(form, by_relation[relation]) for relation in form.relations):
            continue
        triples, evidence = triples_of(frozenset(form.relations)), None
        if len(triples) <= MOST_RERUN:
            with suppress(QueryError):
                evidence = evidence_of(run(form, triples, Pack(domain.language)).triples)
        _settle(basis.entry, evidence, by)


def _may_match(form: Form, triples: Collection[Triple]) -> bool:
    return any(
        edge.relation == triple.relation
        and (isinstance(edge.subject, Unknown) or edge.subject == triple.subject)
        and (isinstance(edge.object, Unknown) or edge.object == triple.object)
        for edge in form.all_edges
        for triple in triples
    )


def _settle(entry: Entry, evidence: str | None, by: Visitor | None) -> None:
    """`evidence` is None where it could not be worked out."""
    if evidence != entry.evidence:
        doubt = Doubt.DELETED if evidence == "" else Doubt.CHANGED
        return_to_review(entry, doubt, evidence or "", by=by)
