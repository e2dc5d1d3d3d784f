import shutil
from functools import partial

from django.db import transaction

from apps.accounts.models import User, Visitor
from apps.domains.models import Domain, Membership


@transaction.atomic
def create_domain(domain: Domain, creator: Visitor) -> Domain:
    domain.save()
    if creator.is_authenticated and not creator.is_superuser:
        domain.memberships.create(user=creator, role=Membership.Role.EDITOR)
    return domain


@transaction.atomic
def add_member(domain: Domain, username: str, role: str, password: str) -> None:
    """Makes the account if it is new, and changes the role of an existing member."""
    user = User.objects.filter(username__iexact=username).first()
    user = user or User.objects.create_user(username, password=password)
    domain.memberships.update_or_create(user=user, defaults={"role": role})


@transaction.atomic
def remove_member(membership: Membership) -> None:
    """Their keys go too, or adding them again would bring those back to life."""
    membership.domain.api_keys.filter(user=membership.user).delete()
    membership.delete()


@transaction.atomic
def delete_domain(domain: Domain) -> None:
    domain.lock()
    transaction.on_commit(partial(shutil.rmtree, domain.index_folder, ignore_errors=True))
    domain.delete()
