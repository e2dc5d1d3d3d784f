"""Links that make one person a member, or an admin."""

import logging
from datetime import timedelta

from django.core.mail import send_mail
from django.db import transaction
from django.http import Http404
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.digests import digest_of, new_secret
from apps.accounts.models import User
from apps.domains.models import RIGHT_OF_ROLE, Invitation

logger = logging.getLogger(__name__)

LIFE = timedelta(days=7)


def invite(invitation: Invitation, by: User) -> str:
    """The link's secret, which cannot be read again."""
    secret = new_secret()
    invitation.digest, invitation.created_by = digest_of(secret), by
    invitation.expires_at = timezone.now() + LIFE
    invitation.save()
    return secret


def mail_invitation(invitation: Invitation, link: str) -> bool:
    text = render_to_string("domains/invitation.txt", {"invitation": invitation, "link": link})
    try:
        send_mail(_("An invitation to Wenqu"), text, None, [invitation.email])
    except OSError as error:
        logger.error("Cannot send an invitation: %s", error)
        return False
    return True


def find_invitation(secret: str) -> Invitation | None:
    return Invitation.objects.open().filter(digest=digest_of(secret)).first()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Saves the account if it is new. Nobody's role is lowered by accepting."""
    if not Invitation.objects.open().filter(pk=invitation.pk).delete()[0]:
        raise Http404
    domain = invitation.domain
    user.is_superuser |= domain is None
    user.save()
    if domain is None:
        return
    held = domain.memberships.filter(user=user).first()
    if not held or RIGHT_OF_ROLE[held.role] < RIGHT_OF_ROLE[invitation.role]:
        domain.memberships.update_or_create(user=user, defaults={"role": invitation.role})
