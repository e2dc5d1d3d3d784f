"""Searching a domain's documents in force and its published entries for conflicts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from django.db import transaction
from django.utils.translation import gettext_noop

from apps.bank.actions.record import chunks
from apps.bank.serving import DomainBank
from apps.bank.wording import digest
from apps.documents.indexing import open_library
from apps.documents.models import Passage
from apps.domains.models import Domain
from apps.insights.models import Conflict, Scan, Side
from apps.insights.stamps import content_stamps
from apps.jobs.preparing import needing_models
from apps.jobs.running import Run
from wenqu.answering.library import Entry, Library, Source
from wenqu.checking import conflicts as engine
from wenqu.checking.statements import text_of
from wenqu.packs import Pack

MOST_REPORTED = 2000
DONE = gettext_noop("Possible conflicts: %(count)s.")


def find_conflicts(run: Run) -> None:
    domain = Domain.objects.get(jobs=run.job_id)
    stamps, pack = content_stamps(domain), Pack(domain.language)
    with needing_models():
        library = open_library(domain)
        sources, entries = _holders(domain, library)
        found = list(engine.conflicts_among([*sources, *entries], pack))
        asked = [entry for entry in entries if sources and engine.is_worth_asking(entry, pack)]
        paired = {(a.holder, b.holder) for a, b in found}
        for a, b in _by_meaning(run, asked, library, pack):
            found += [] if (b.holder, a.holder) in paired else [(a, b)]
    keyed = {_key(conflict): conflict for conflict in found}
    with transaction.atomic():
        domain.lock()
        _save(domain, dict(islice(keyed.items(), MOST_REPORTED)))
        Scan.objects.update_or_create(
            domain=domain, defaults={"stamps": stamps, "found": len(keyed)}
        )
        run.finish(DONE, count=len(keyed))


def _holders(domain: Domain, library: Library) -> tuple[list[Source], list[Entry]]:
    passages = list(Passage.objects.citable(domain).values_list("pk", flat=True))
    entries = list(domain.entries.published().order_by("pk").values_list("pk", flat=True))
    bank = DomainBank(domain, library)
    return (
        [s for ids in chunks(passages) for s in library.sources(ids) if not s.document.superseded],
        [entry for ids in chunks(entries) for entry in bank.entries(ids)],
    )


def _by_meaning(
    run: Run, entries: Sequence[Entry], library: Library, pack: Pack
) -> Iterator[engine.Conflict]:
    for done, entry in enumerate(entries):
        run.report(done, len(entries))
        if conflict := engine.conflict_with_documents(entry, library, pack):
            yield conflict


def _place(holder: Source | Entry) -> str:
    if isinstance(holder, Entry):
        return holder.question
    return f"{holder.document.name} {holder.passage.clause}".strip()


def _key(conflict: engine.Conflict) -> str:
    return digest(repr(sorted((_place(c.holder), text_of(c.holder), c.marks) for c in conflict)))


def _save(domain: Domain, found: dict[str, engine.Conflict]) -> None:
    Side.objects.filter(conflict__domain=domain).delete()
    domain.conflicts.filter(is_dismissed=False).exclude(key__in=found).delete()
    known = set(domain.conflicts.values_list("key", flat=True))
    Conflict.objects.bulk_create(Conflict(domain=domain, key=k) for k in found if k not in known)
    ids = dict(domain.conflicts.values_list("key", "pk"))
    sides = [_side(ids[key], claim) for key, conflict in found.items() for claim in conflict]
    Side.objects.bulk_create(_still_there(domain, sides))


def _side(conflict: int, claim: engine.Claim) -> Side:
    holder = claim.holder
    link = {"entry_id" if isinstance(holder, Entry) else "passage_id": holder.id}
    text, place = text_of(holder), _place(holder)
    return Side(conflict_id=conflict, place=place, text=text, marks=claim.marks, **link)


def _still_there(domain: Domain, sides: Iterable[Side]) -> list[Side]:
    """A document may have been deleted during the search."""
    passages = set(Passage.objects.citable(domain).values_list("pk", flat=True))
    entries = set(domain.entries.values_list("pk", flat=True))
    return [side for side in sides if side.passage_id in passages or side.entry_id in entries]
