"""Adding, changing and deleting triples."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.actions.record import changing
from apps.domains.models import Domain
from apps.graph.actions.follow import follow_triples
from apps.graph.filing import file_names, refile
from apps.graph.models import Triple
from apps.graph.reasons import REASONS
from wenqu.graph import triple as engine
from wenqu.graph.files import Batch
from wenqu.packs import Pack

# Others get their turn at the database between transactions of this many triples.
CHUNK = 2000


def add_triple(domain: Domain, given: engine.Triple, by: Visitor) -> None:
    """Raises `ValidationError`. Adding one that is there changes nothing."""
    triples = checked(domain, given)
    with changing(domain):
        save_triples(domain, triples, by)
        follow_triples(domain, triples, by)


def change_triple(domain: Domain, pk: int, given: engine.Triple, by: Visitor) -> None:
    """A changed triple is a new row, so of two editors who change one, the second is told."""
    triples = checked(domain, given)
    with changing(domain):
        old = domain.triples.filter(pk=pk).facts()
        if not old:
            raise ValidationError(_("Someone else has just changed or deleted this triple."))
        if triples != [replace(old[0], id=0, origin="")]:
            swap_triples(domain, old, triples, by)


def delete_triples(domain: Domain, rows: QuerySet[Triple], by: Visitor | None = None) -> int:
    ids = list(rows.values_list("pk", flat=True))
    for at in range(0, len(ids), CHUNK):
        with changing(domain):
            swap_triples(domain, Triple.objects.filter(pk__in=ids[at : at + CHUNK]).facts(), [], by)
    return len(ids)


def swap_triples(
    domain: Domain, old: Sequence[engine.Triple], new: Sequence[engine.Triple], by: Visitor | None
) -> None:
    """Call it inside `changing`."""
    for at in range(0, len(old), CHUNK):
        Triple.objects.filter(pk__in=[triple.id for triple in old[at : at + CHUNK]]).delete()
    save_triples(domain, new, by)
    refile(domain, {node for triple in old for node in (triple.subject, triple.object)})
    follow_triples(domain, [*old, *new], by)


def save_triples(
    domain: Domain, triples: Sequence[engine.Triple], by: Visitor | None = None
) -> None:
    """Stores and files them, and no more: the caller sees to the entries."""
    author = by.get_username() if by else ""
    rows = (
        Triple(domain_id=domain.pk, author_name=author, **Triple.fields_for(t)) for t in triples
    )
    Triple.objects.bulk_create(rows, ignore_conflicts=True)
    file_names(domain, triples)


def checked(domain: Domain, given: engine.Triple) -> list[engine.Triple]:
    """Tidied as a file's rows are; a list on several lines becomes several triples."""
    batch = Batch(Pack(domain.language))
    batch.add("", given.subject, given.relation, given.object)
    if batch.refused:
        raise ValidationError(_(REASONS[batch.refused[0][1]]))
    return [replace(triple, origin=given.origin) for triple in batch.triples]
