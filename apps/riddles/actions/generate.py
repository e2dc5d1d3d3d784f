"""The game's jobs: drafting riddles for a domain, and fetching a solver."""

import random
from collections.abc import Iterator
from itertools import islice

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from apps.accounts.models import Visitor
from apps.domains.models import Domain
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from apps.riddles.actions.fetch import fetch_models
from apps.riddles.forms import RiddleForm
from apps.riddles.language import pack_for
from apps.riddles.models import Riddle
from wenqu.knowledge.facts import Fact
from wenqu.knowledge.starter import starter_facts
from wenqu.packs import Pack
from wenqu.riddles.making import Draft, character_riddles, fact_riddles, triple_riddles

SOURCES = ("triples", "facts", "characters")
BATCH = 20
# That a riddle has one answer is checked against the whole graph, in memory.
MOST_TRIPLES = 300_000

DRAFTED = gettext_noop("Riddles drafted: %(count)s.")
NOTHING = gettext_noop(
    "No new riddle has exactly one answer. A riddle from the graph needs an entity with several "
    "triples, and four others of its kind."
)
NO_FACTS = gettext_noop(
    "The facts give no new riddle. Under Synonyms, say what kind of thing something is and what "
    "it is used for, for five or more things of one kind."
)
TOO_LARGE = gettext_noop("Riddles are written from graphs of up to %(count)s triples.")


def sources_of(domain: Domain) -> list[str]:
    """Those that the pack of its language has wording for."""
    return [name for name in SOURCES if name in pack_for(domain.language).rules("riddle_making")]


@transaction.atomic
def start_generation(domain: Domain, source: str, by: Visitor) -> Job:
    """Asking twice gives the same job."""
    domain.lock()
    waiting = domain.jobs.active().filter(kind=Job.Kind.RIDDLES, options__source=source)
    if job := waiting.first():
        return job
    label = _("Riddles for %(name)s") % {"name": domain}
    job = domain.jobs.create(
        kind=Job.Kind.RIDDLES, label=label, options={"source": source}, created_by_id=by.pk
    )
    enqueue(job)
    return job


def generate(run: Run) -> None:
    job = Job.objects.get(pk=run.job_id)
    if language := job.options.get("solver"):
        fetch_models(run, language)
        return
    domain = Domain.objects.get(jobs=run.job_id)
    drafts = _drafts(domain, job.options["source"], random.Random(job.pk))
    riddles = list(islice(_new_riddles(domain, drafts), BATCH))
    if not riddles:
        raise Failure(NO_FACTS if job.options["source"] == "facts" else NOTHING)
    with transaction.atomic():
        Riddle.objects.bulk_create(riddles, ignore_conflicts=True)
        run.finish(DRAFTED, count=len(riddles))


def _drafts(domain: Domain, source: str, rng: random.Random) -> Iterator[Draft]:
    pack = pack_for(domain.language)
    if source == "characters":
        return character_riddles(pack, rng)
    if source == "facts":
        return fact_riddles(_facts(domain, pack), pack, rng)
    if domain.triples.count() > MOST_TRIPLES:
        raise Failure(TOO_LARGE, count=MOST_TRIPLES)
    aliases = domain.aliases.values_list("entity", "name")
    return triple_riddles(domain.triples.facts(), pack, rng, aliases)


def _facts(domain: Domain, pack: Pack) -> list[Fact]:
    """Its editors' own, and the shipped ones that they have not told it to ignore."""
    own = {Fact(f.start, f.relation, f.end): f.is_ignored for f in domain.facts.all()}
    shipped = (Fact(f.start, f.relation, f.end) for f in starter_facts(pack))
    return [fact for fact in [*own, *shipped] if not own.get(fact)]


def _new_riddles(domain: Domain, drafts: Iterator[Draft]) -> Iterator[Riddle]:
    """One for each answer, so an answer that an editor set aside does not come back."""
    answers = set(domain.riddles.values_list("answer", flat=True))
    for draft in drafts:
        riddle = Riddle(domain=domain, origin=Riddle.Origin.GENERATED)
        lists = {"variants": "\n".join(draft.variants), "distractors": "\n".join(draft.distractors)}
        fields = vars(draft) | lists | {"language": pack_for(domain.language).language}
        if draft.answer not in answers and RiddleForm(fields, instance=riddle).is_valid():
            answers.add(draft.answer)
            yield riddle.settle()
