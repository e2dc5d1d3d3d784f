from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from apps.documents.models import Document


@transaction.atomic
def supersede(document: Document, successor: Document | None) -> None:
    """Mark the document as no longer in force or, with no successor, as in force again."""
    document.domain.lock()
    successors = dict(document.domain.documents.values_list("pk", "superseded_by"))
    link = successor.pk if successor else None
    while link is not None:
        if link == document.pk or link not in successors:
            raise ValidationError(_("Choose a document that this one does not itself supersede."))
        link = successors[link]
    document.superseded_by = successor
    document.save(update_fields=["superseded_by"])
