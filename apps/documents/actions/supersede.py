from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from apps.bank.actions.follow import adopt_orphans, follow_successor
from apps.documents.models import Document


@transaction.atomic
def supersede(document: Document, successor: Document | None) -> None:
    """Mark the document as no longer in force or, with no successor, as in force again."""
    document.domain.lock()
    successors = dict(document.domain.documents.values_list("pk", "superseded_by"))
    link = in_force = successor.pk if successor else None
    while link is not None:
        if link == document.pk or link not in successors:
            raise ValidationError(_("Choose a document that this one does not itself supersede."))
        in_force, link = link, successors[link]
    document.superseded_by = successor
    document.save(update_fields=["superseded_by"])
    current = document.domain.versions.current()
    if in_force:
        follow_successor(current.get(document=document), current.get(document=in_force))
    else:
        adopt_orphans(current.get(document=document))
