from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.documents.models import Document
from apps.insights.models import Term


def set_term(document: Document, first_day: date | None, last_day: date | None) -> None:
    """With neither day, the document is always in force."""
    if first_day and last_day and first_day > last_day:
        raise ValidationError({"last_day": _("The last day cannot be before the first.")})
    if first_day or last_day:
        days = {"first_day": first_day, "last_day": last_day}
        Term.objects.update_or_create(document=document, defaults=days)
    else:
        Term.objects.filter(document=document).delete()
