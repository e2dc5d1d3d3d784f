"""Choosing a sheet's columns, and the rows that were left out."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers as s

from apps.bank.actions.import_wishes import typed_columns, wish_for
from apps.bank.api.base import fault_of
from apps.jobs.models import Job
from wenqu.sheets.headers import NO_HEADERS, Layout
from wenqu.sheets.records import Wish


class LeftOutSerializer(s.Serializer[Any]):
    row = s.CharField(source="place")
    reason = s.CharField(source="why")
    text = s.CharField(help_text="How the row begins.")


class WorksheetSerializer(s.Serializer[None]):
    name = s.CharField(default="", allow_blank=True, help_text="As in its preview.")
    columns = s.CharField(help_text="Such as `question=B,answer=D`.")
    header_row = s.IntegerField(min_value=NO_HEADERS, help_text="Its number, or -1 for none.")


class ColumnsSerializer(s.Serializer[None]):
    sheets = s.ListField(child=WorksheetSerializer(), default=list, help_text="Those to import.")
    as_document = s.BooleanField(default=False, help_text="Read it as a document instead.")


def wish_from(given: dict[str, Any], job: Job) -> Wish:
    if given["as_document"]:
        return Wish("document")
    layouts = {preview["name"]: Layout({}) for preview in job.result["previews"]}
    with fault_of("sheets"):
        for sheet in given["sheets"]:
            if sheet["name"] not in layouts:
                raise ValidationError(_("The file has no worksheet of that name."))
            layouts[sheet["name"]] = Layout(typed_columns(sheet["columns"]), sheet["header_row"])
        return wish_for(layouts)
