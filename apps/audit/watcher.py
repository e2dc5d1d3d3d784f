"""Sees each statement that a request sends to the database, and notes those that write.

Signals would miss `update` and the bulk methods, and one that listened for deletes would make
Django load every row of a cascade. Django's own SQL is regular: names are quoted, and values are
parameters. So the rows that a statement is about to touch are read with its own WHERE clause.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction
from django.http import HttpRequest

from apps.audit import changes
from apps.audit.changes import Change, Row, Verb
from apps.audit.scope import DERIVED_MODELS, UNQUOTED_MODELS, VISITORS_VIEWS
from apps.domains.models import Domain

Model = type[models.Model]

WRITE = re.compile(r'\s*(INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?(\w+)')
ASSIGNED = re.compile(r' "(\w+)" = ')
# Of one model, for one verb, in one request. The rest are counted.
QUOTED_ROWS = 20


class Watcher:
    """An execute wrapper. What is rolled back is not noted."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.changes: dict[tuple[str, Verb], Change] = {}
        self.domain: Domain | None = None
        self._quoted: Counter[tuple[Model, Verb]] = Counter()
        self._new: set[tuple[Model, Any]] = set()

    def __call__(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        run = partial(execute, sql, params, many, context)
        write = WRITE.match(sql)
        model = _by_table().get(write[2]) if write else None
        if not (write and model and self.watches(model)):
            return run()
        if write[1].startswith("INSERT"):
            result = run()
            self._note(model, "added", 0, [])
            return result
        verb: Verb = "changed" if write[1] == "UPDATE" else "deleted"
        before = [] if many else _touched(model, sql, params or (), self._room(model, verb))
        self._locate(before)
        rows = [changes.deleted(row) for row in before] if verb == "deleted" else []
        result = run()
        count = context["cursor"].rowcount
        if verb == "changed":
            rows = self._differences(model, before, sql)
            count -= len(before) - len(rows)
        if count > 0:
            self._note(model, verb, count, rows)
        return result

    def watches(self, model: Model) -> bool:
        match = self.request.resolver_match
        is_visit = match is not None and match.url_name in VISITORS_VIEWS
        return not is_visit and model._meta.db_table in _by_table()

    def add(self, row: models.Model) -> None:
        model = type(row)
        self._new.add((model, row.pk))
        self._locate([row])
        self._note(model, "added", 1, [changes.added(row)] if self._room(model, "added") else [])

    def _differences(self, model: Model, before: list[models.Model], sql: str) -> list[Row]:
        columns = ASSIGNED.findall(sql, 0, _where(sql))
        older = [row for row in before if (model, row.pk) not in self._new]
        after = model._base_manager.in_bulk([row.pk for row in older])
        rows = [changes.changed(row, after[row.pk], columns) for row in older if row.pk in after]
        return [row for row in rows if row.values]

    def _room(self, model: Model, verb: Verb) -> int:
        is_quoted = model._meta.label_lower not in UNQUOTED_MODELS
        return QUOTED_ROWS - self._quoted[model, verb] if is_quoted else 0

    def _locate(self, rows: list[models.Model]) -> None:
        if rows and self.domain is None:
            first = rows[0]
            self.domain = first if isinstance(first, Domain) else getattr(first, "domain", None)

    def _note(self, model: Model, verb: Verb, count: int, rows: list[Row]) -> None:
        self._quoted[model, verb] += len(rows)
        transaction.on_commit(partial(self._keep, model._meta.label_lower, verb, count, rows))

    def _keep(self, label: str, verb: Verb, count: int, rows: list[Row]) -> None:
        change = self.changes.setdefault((label, verb), Change(label, verb))
        change.count += count
        change.rows += rows


def saved(instance: models.Model, created: bool, **kwargs: Any) -> None:
    """An INSERT does not say which row it made."""
    for wrapper in connection.execute_wrappers if created else ():
        if isinstance(wrapper, Watcher) and wrapper.watches(type(instance)):
            wrapper.add(instance)


@cache
def _by_table() -> dict[str, Model]:
    every = apps.get_models(include_auto_created=True)
    own = [model for model in every if model.__module__.startswith("apps.")]
    return {m._meta.db_table: m for m in own if m._meta.label_lower not in DERIVED_MODELS}


def _touched(model: Model, sql: str, params: Sequence[Any], limit: int) -> list[models.Model]:
    if limit <= 0:
        return []
    at = _where(sql)
    query = f'SELECT * FROM "{model._meta.db_table}"{sql[at:]} LIMIT {limit}'
    return list(model._base_manager.raw(query, list(params)[sql.count("%s", 0, at) :]))


def _where(sql: str) -> int:
    """Where the statement's own WHERE begins, as against a subquery's; or else its end."""
    depth = 0
    for found in re.finditer(r"[()]| WHERE ", sql):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth == 0 and found[0] == " WHERE ":
            return found.start()
    return len(sql)
