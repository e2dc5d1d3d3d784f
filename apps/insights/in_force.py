"""What askers must not be told today."""

from typing import Any

from django.db.models import QuerySet

from apps.insights.models import Term


def out_of_force() -> QuerySet[Any]:
    """The ids of the documents whose dates leave out today, as a subquery."""
    return Term.objects.out_of_force().values("document")
