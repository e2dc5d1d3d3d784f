"""A change to some rows, in a form that can be kept as JSON."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal

from django.core.exceptions import ObjectDoesNotExist
from django.db import models

from apps.audit.scope import DERIVED_FIELDS, SECRET_FIELD

Verb = Literal["added", "changed", "deleted"]

MAX_LENGTH = 500
HIDDEN = "•••"
PLAIN = (models.CharField, models.TextField, models.BooleanField, models.IntegerField)


@dataclass(frozen=True)
class Row:
    name: str
    # By field: as it was, and as it became.
    values: dict[str, tuple[Any, Any]]


@dataclass
class Change:
    model: str
    verb: Verb
    # Rows that are inserted in bulk are not counted.
    count: int = 0
    # The first few.
    rows: list[Row] = field(default_factory=list)


def added(row: models.Model) -> Row:
    return Row(_name(row), {name: (None, value) for name, value in _content(row).items()})


def deleted(row: models.Model) -> Row:
    return Row(_name(row), {name: (value, None) for name, value in _content(row).items()})


def changed(before: models.Model, after: models.Model, columns: Collection[str]) -> Row:
    """Any other column that differs is another request's work."""
    written = [f for f in _fields(after) if f.column in columns]
    differing = [f for f in written if f.value_from_object(before) != f.value_from_object(after)]
    return Row(_name(after), {f.name: (_value(before, f), _value(after, f)) for f in differing})


def _fields(row: models.Model) -> list["models.Field[Any, Any]"]:
    return [f for f in row._meta.fields if not f.primary_key and f.name not in DERIVED_FIELDS]


def _content(row: models.Model) -> dict[str, Any]:
    plain = [f for f in _fields(row) if isinstance(f, PLAIN) and not SECRET_FIELD.search(f.name)]
    return {f.name: value for f in plain if (value := _value(row, f))}


def _name(row: models.Model) -> str:
    try:
        return _text(row)
    except ObjectDoesNotExist:
        return f"#{row.pk}"


def _value(row: models.Model, column: "models.Field[Any, Any]") -> Any:
    if SECRET_FIELD.search(column.name):
        return HIDDEN
    try:
        value = getattr(row, column.name)
    except ObjectDoesNotExist:
        return f"#{column.value_from_object(row)}"
    return value if value is None or isinstance(value, int) else _text(value)


def _text(value: Any) -> str:
    text = str(value)
    return text if len(text) <= MAX_LENGTH else f"{text[:MAX_LENGTH]}…"
