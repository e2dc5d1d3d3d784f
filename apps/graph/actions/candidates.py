"""Triples found in a domain's entries and documents wait for an editor's yes or no."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from apps.accounts.models import Visitor
from apps.bank.actions.record import changing
from apps.bank.models import Origin
from apps.documents.models import Passage
from apps.domains.models import Domain
from apps.graph.actions.triples import checked, swap_triples
from apps.graph.models import Candidate
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.running import Run
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

TEXTS_A_BATCH = 200
PROPOSED = gettext_noop("New proposed triples: %(count)s.")

Found = list[tuple[Triple, str]]


@transaction.atomic
def start_extraction(domain: Domain, by: Visitor) -> Job:
    """Asking twice gives the same job."""
    domain.lock()
    if job := domain.jobs.active().filter(kind=Job.Kind.EXTRACT).first():
        return job
    label = _("Triples in %(name)s") % {"name": domain}
    job = domain.jobs.create(kind=Job.Kind.EXTRACT, label=label, created_by_id=by.pk)
    enqueue(job)
    return job


def extract(run: Run) -> None:
    domain = Domain.objects.get(jobs=run.job_id)
    before, done = domain.candidates.count(), 0
    total, readings = _readings(domain)
    while batch := list(islice(readings, TEXTS_A_BATCH)):
        rows = [
            Candidate(domain=domain, evidence=evidence, **Candidate.fields_for(triple))
            for found in batch
            for triple, evidence in found
            if not domain.triples.saying(triple).exists()
        ]
        with transaction.atomic():
            run.report(done := done + len(batch), total)
            Candidate.objects.bulk_create(rows, ignore_conflicts=True)
    run.finish(PROPOSED, count=max(0, domain.candidates.count() - before))


def accept(domain: Domain, ids: Collection[int], by: Visitor) -> int:
    with changing(domain):
        rows = domain.candidates.filter(pk__in=ids, is_decided=False).order_by("pk")
        swap_triples(domain, [], [t for row in rows for t in checked(domain, row.fact)], by)
        return rows.update(is_decided=True)


def reject(domain: Domain, ids: Collection[int]) -> int:
    return domain.candidates.filter(pk__in=ids, is_decided=False).update(is_decided=True)


def _readings(domain: Domain) -> tuple[int, Iterator[Found]]:
    """How many texts there are, and what each states."""
    from wenqu.graph.asking.extraction import from_pair, from_passage

    pack = Pack(domain.language)
    subjects = set(domain.triples.values_list("subject", flat=True).distinct())
    entries = domain.entries.published().exclude(origin__in=[Origin.TRIPLE, Origin.SUBGRAPH])
    pairs = list(entries.values_list("question", "answer"))
    in_force = Passage.objects.citable(domain).filter(version__document__superseded_by=None)
    passages = list(in_force.values_list("version__name", "text"))

    def read() -> Iterator[Found]:
        for question, answer in pairs:
            found = from_pair(question, answer, pack, subjects)
            yield [(replace(p.triple, origin=question), f"{question} {answer}") for p in found]
        for name, text in passages:
            found = from_passage(text, pack, subjects)
            yield [(replace(p.triple, origin=name), p.evidence) for p in found]

    return len(pairs) + len(passages), read()
