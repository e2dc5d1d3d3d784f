"""The graph's part of the job that drafts entries. Each batch is saved whole."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction

from apps.bank.wording import digest
from apps.domains.models import Domain
from apps.graph.actions.drafts import Worded, place_drafts
from apps.graph.actions.templates import known_templates, learn
from apps.graph.models import Drafted
from apps.graph.stored_forms import evidence_of
from apps.jobs.models import Job
from apps.jobs.running import Run
from wenqu.graph.asking.draft import GraphDraft
from wenqu.graph.asking.form import Form, one_hop
from wenqu.graph.asking.templates import Known
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

SUBJECTS_A_BATCH = 8
SUBGRAPHS_A_BATCH = 8
# A graph has far more subgraphs than anyone would review.
TRIPLES_A_SUBGRAPH, FEWEST_SUBGRAPHS, MOST_SUBGRAPHS = 5, 10, 300
# Sampling holds the whole graph in memory.
MOST_SAMPLED = 300_000

Stamps = dict[Form, str]


def draft_from_graph(run: Run, job: Job) -> Iterator[tuple[int, int]]:
    """Gives its progress after each batch. A later call goes on from the last batch saved."""
    domain, size = job.domain, job.domain.triples.count()
    if not size:
        return
    if "after" not in job.result:
        learn(domain)
    known = known_templates(domain)
    subjects = domain.triples.order_by("subject").values_list("subject", flat=True).distinct()
    limit = min(max(size // TRIPLES_A_SUBGRAPH, FEWEST_SUBGRAPHS), MOST_SUBGRAPHS)
    done = subjects.filter(subject__lte=job.result.setdefault("after", "")).count()
    total = subjects.count() + limit
    while batch := list(subjects.filter(subject__gt=job.result["after"])[:SUBJECTS_A_BATCH]):
        job.result["after"] = batch[-1]
        _singles(run, job, domain.triples.filter(subject__in=batch).facts(), known)
        yield (done := done + len(batch)), total
    if size <= MOST_SAMPLED:
        yield from ((total - left, total) for left in _subgraphs(run, job, limit))


def _singles(run: Run, job: Job, triples: Sequence[Triple], known: Known) -> None:
    from wenqu.graph.asking.single import draft_triples

    groups = defaultdict(list)
    for triple in triples:
        groups[one_hop(triple.subject, triple.relation)].append(triple)
    templates = {**known.learned, **known.pinned}
    stamps = {
        form: digest(evidence_of(own) + templates.get(own[0].relation, ""))
        for form, own in groups.items()
    }
    stamps = _undrafted(job.domain, stamps)
    waiting = [triple for form in stamps for triple in groups[form]]
    _save(run, job, stamps, draft_triples(waiting, known, Pack(job.domain.language)))


def _subgraphs(run: Run, job: Job, limit: int) -> Iterator[int]:
    """Gives how many are left. The same graph is always sampled alike."""
    from wenqu.graph.asking.sampling import sample_subgraphs
    from wenqu.graph.asking.subgraphs import draft_subgraphs

    pack = Pack(job.domain.language)
    sampled = {s.form: s for s in sample_subgraphs(job.domain.triples.facts(), limit, pack)}
    stamps = {form: digest(evidence_of(subgraph.triples)) for form, subgraph in sampled.items()}
    waiting = list(_undrafted(job.domain, stamps))
    while batch := waiting[:SUBGRAPHS_A_BATCH]:
        drafts = draft_subgraphs([sampled[form] for form in batch], pack)
        _save(run, job, {form: stamps[form] for form in batch}, drafts)
        waiting = waiting[len(batch) :]
        yield len(waiting)


def _undrafted(domain: Domain, stamps: Stamps) -> Stamps:
    drafted = domain.drafted_queries.filter(key__in=[form.key for form in stamps])
    known = dict(drafted.values_list("key", "stamp"))
    return {form: stamp for form, stamp in stamps.items() if known.get(form.key) != stamp}


@transaction.atomic
def _save(run: Run, job: Job, stamps: Stamps, drafts: Iterable[GraphDraft]) -> None:
    """Undone as a whole if the job has been cancelled."""
    forms = {form.key: form for form in stamps}
    if worded := [Worded(forms[draft.key], draft) for draft in drafts]:
        job.result["drafts"] += sum(placed.is_new for placed in place_drafts(job.domain, worded))
    Drafted.objects.bulk_create(
        [Drafted(domain=job.domain, key=form.key, stamp=stamp) for form, stamp in stamps.items()],
        update_conflicts=True,
        update_fields=["stamp"],
        unique_fields=["domain", "key"],
    )
    run.update(result=job.result)
