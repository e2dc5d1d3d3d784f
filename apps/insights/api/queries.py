"""A query string is read by the page's own form, so the schema describes that."""

from typing import Any

from django import forms
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter

from apps.insights.filters import DayField

TYPES: dict[type, Any] = {forms.FloatField: OpenApiTypes.FLOAT, DayField: OpenApiTypes.DATE}


def parameters_of(form: type[forms.Form]) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(
            name,
            TYPES.get(type(field), OpenApiTypes.STR),
            description=field.label or "",
            enum=[code for code, _ in getattr(field, "choices", ()) if code] or None,
        )
        for name, field in form.base_fields.items()
        if name != "domain"
    ]
