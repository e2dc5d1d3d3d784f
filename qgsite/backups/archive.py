"""What a backup holds, and under which names."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.apps.registry import Apps
from django.db.models import FileField, Model

FORMAT = 1
CONTENTS, SECRET_KEY = "contents.json", "secret-key"
# Says only which processes were running.
LEFT_OUT = {"jobs.presence"}


class BadBackup(Exception):
    """The message says why it cannot be restored."""


@dataclass(frozen=True)
class Contents:
    format: int
    # Those that had been applied, as `[app, name]`.
    migrations: list[list[str]]
    # The number of each model's rows.
    rows: dict[str, int]
    files: list[str]
    missing: list[str]

    def __str__(self) -> str:
        return f"{sum(self.rows.values())} rows and {len(self.files)} files"


def rows_member(label: str) -> str:
    """JSON Lines: the fields' names, then a list of values for each row."""
    return f"rows/{label}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


def tables(apps: Apps) -> dict[str, type[Model]]:
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def stored_files(apps: Apps) -> Iterator[str]:
    for model in tables(apps).values():
        for field in model._meta.local_concrete_fields:
            if isinstance(field, FileField):
                yield from filter(None, model._base_manager.values_list(field.name, flat=True))
