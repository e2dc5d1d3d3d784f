"""An entity's other names, and making one entity of two."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.actions.record import changing
from apps.domains.models import Domain
from apps.graph.actions.follow import follow_renaming
from apps.graph.actions.triples import swap_triples
from apps.graph.filing import refile
from apps.graph.models import Alias
from wenqu.graph.files.batch import MAX_SUBJECT, tidy
from wenqu.graph.names import LONGEST_NAME, spellings
from wenqu.packs import Pack

MOST_MERGED = 20_000


@transaction.atomic
def add_alias(domain: Domain, entity: str, name: str, by: Visitor) -> None:
    domain.lock()
    _keep_alias(domain, entity, _checked(domain, entity, name), by)
    refile(domain, [entity])


@transaction.atomic
def remove_alias(alias: Alias) -> None:
    alias.domain.lock()
    alias.delete()
    refile(alias.domain, [alias.entity])


def merge(domain: Domain, old: str, new: str, by: Visitor) -> str:
    """Renames `old`, or joins it to `new` if that exists. The old name becomes an alias."""
    new = _checked(domain, old, new)
    with changing(domain):
        about, towards = domain.triples.filter(subject=old), domain.triples.ending_at([old])
        before = list(dict.fromkeys(about.facts(MOST_MERGED + 1) + towards.facts(MOST_MERGED + 1)))
        if len(before) > MOST_MERGED:
            raise ValidationError(_("This entity has too many triples to be merged here."))
        moved = [
            replace(
                triple,
                subject=new if triple.subject == old else triple.subject,
                object=new if triple.object == old else triple.object,
            )
            for triple in before
        ]
        aliases = domain.aliases.filter(entity=old)
        for name in {old, *aliases.values_list("name", flat=True)} - {new}:
            _keep_alias(domain, new, name, by)
        aliases.delete()
        follow_renaming(domain, old, new)
        # A triple that linked the two would now only say that a thing is itself.
        swap_triples(domain, before, [t for t in moved if t.subject != t.object], by)
        refile(domain, [new])
    return new


def _keep_alias(domain: Domain, entity: str, name: str, by: Visitor) -> None:
    domain.aliases.get_or_create(
        entity=entity, name=name, defaults={"author_name": by.get_username()}
    )


def _checked(domain: Domain, entity: str, name: str) -> str:
    name = tidy(name)
    if max(len(name), len(entity)) > MAX_SUBJECT or not spellings(name, Pack(domain.language)):
        message = _("A name needs 1 to %(limit)s letters or digits.")
        raise ValidationError(message % {"limit": LONGEST_NAME})
    if name == entity:
        raise ValidationError(_("That is the name that it already has."))
    return name
