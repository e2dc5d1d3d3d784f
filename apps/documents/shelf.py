"""A domain's current documents, read again only when one of them has changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Aggregate, QuerySet, TextField
from django.db.models.functions import Concat

from apps.documents.models import Version
from apps.insights.in_force import out_of_force
from wenqu.answering.catalogue import Catalogue
from wenqu.answering.library import Document


@dataclass(frozen=True)
class Shelf:
    state: str | None
    documents: Catalogue
    stamps: Mapping[int, str]


_shelves: dict[tuple[int, bool], Shelf] = {}


class _Joined(Aggregate):
    function = "string_agg"
    template = "%(function)s(%(expressions)s, ',')"

    def as_sqlite(self, *arguments: Any, **context: Any) -> Any:
        return super().as_sqlite(*arguments, function="group_concat", **context)


def shelf_of(domain_id: int, in_force_only: bool) -> Shelf:
    """The database is asked each time, but for one row instead of thousands.

    No two versions have one stamp, and a current version's name and title never change.
    """
    versions = Version.objects.current().filter(domain=domain_id)
    if in_force_only:
        versions = versions.exclude(document__in=out_of_force())
    changing = Concat("stamp", "document__superseded_by", output_field=TextField())
    state = versions.aggregate(state=_Joined(changing))["state"]
    shelf = _shelves.get((domain_id, in_force_only))
    if not shelf or shelf.state != state:
        shelf = _shelves[domain_id, in_force_only] = _read(versions, state)
    return shelf


def _read(versions: QuerySet[Version], state: str | None) -> Shelf:
    rows = versions.order_by("document_id").values_list(
        "pk", "name", "title", "document__superseded_by", "stamp"
    )
    documents = (Document(pk, name, title, bool(later)) for pk, name, title, later, _ in rows)
    return Shelf(state, Catalogue(documents), {pk: stamp.hex for pk, *_, stamp in rows})
