"""What an editor says of a sheet: what it is, and what its columns hold. The job keeps it."""

import re
from collections.abc import Mapping
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.wording import REASONS
from apps.documents.actions.upload import upload
from apps.domains.models import Domain
from apps.jobs.actions import enqueue, retry
from apps.jobs.models import Job
from wenqu.sheets.faq_columns import ENGLISH
from wenqu.sheets.headers import NO_HEADERS, Layout, Layouts, letter_of
from wenqu.sheets.preview import COLUMNS, ENTITY, FAQ_ROLES, ROLES, TRIPLE_ROLES
from wenqu.sheets.records import Kind, Wish


def upload_sheet(
    domain: Domain, file: File, wish: Wish, *, by: Visitor, overwrite: bool = False
) -> None:
    """Raises `ValidationError`."""
    version = upload(domain, file, by=by, overwrite=overwrite, background=False)
    job = Job.objects.get(version=version)
    save_wish(job, wish)
    enqueue(job)


@transaction.atomic
def read_again(job: Job, wish: Wish) -> None:
    """Does nothing if someone else has already started the job again."""
    stopped = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if stopped.update(result={}, refusals=[]):
        job.left_out_rows.all().delete()
        save_wish(job, wish)
        retry(job)


def save_wish(job: Job, wish: Wish) -> None:
    Job.objects.filter(pk=job.pk).update(options=job.options | {"wish": asdict(wish)})


def wish_of(job: Job) -> Wish:
    saved = job.options.get("wish") or {"kind": "triples" if job.options.get("for_graph") else ""}
    layouts = {name: Layout(**layout) for name, layout in saved.get("layouts", {}).items()}
    return Wish(**saved | {"layouts": layouts})


def wish_for(layouts: Layouts) -> Wish:
    """Raises `ValidationError` unless the columns make pairs, triples or entities."""
    kinds = {_kind(layout) for layout in layouts.values() if layout.columns}
    if len(kinds) > 1:
        raise ValidationError(_("One import takes either questions or triples, not both."))
    return Wish(kinds.pop() if kinds else _kind(Layout({})), layouts)


def typed_columns(text: str) -> Mapping[str, list[int]]:
    """From question=B,answer=D. Raises `ValidationError`."""
    numbers = {letter_of(column): column for column in range(COLUMNS)}
    columns: dict[str, list[int]] = {}
    for part in re.split("[,，]", text):
        role, _sign, letter = map(str.strip, part.partition("="))
        column = numbers.get(letter.upper())
        if role not in ROLES or column is None or any(column in c for c in columns.values()):
            message = _("Give each column's letter once, as in answer=B, with one of: %(roles)s.")
            raise ValidationError(message % {"roles": ", ".join(ROLES)})
        columns.setdefault(role, []).append(column)
    return columns


def _kind(layout: Layout) -> Kind:
    roles = layout.columns.keys()
    if any(len(columns) > 1 for role, columns in layout.columns.items() if role != "similar"):
        raise ValidationError(_("Only similar questions can have more than one column."))
    if len(roles & set(ENGLISH)) == 1:
        raise ValidationError(_(REASONS["half_english"]))
    if {"question", "answer"} <= roles <= set(FAQ_ROLES):
        return "faq"
    if roles == {ENTITY} and layout.header_row == NO_HEADERS:
        raise ValidationError(_("A table of entities needs a row of headers to name relations."))
    if roles in ({ENTITY}, set(TRIPLE_ROLES)):
        return "triples"
    raise ValidationError(
        _("Choose a question and an answer; a subject, a relation and an object; or an entity.")
    )
