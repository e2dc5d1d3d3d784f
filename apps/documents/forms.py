from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.documents.models import Document


class SupersedeForm(forms.Form):
    successor = forms.ModelChoiceField(
        Document.objects.none(),
        label=_("Superseded by"),
        required=False,
        empty_label=_("None: it is in force"),
        help_text=_("A superseded document stays readable, but answers prefer those in force."),
    )

    def __init__(self, document: Document, data: Any = None) -> None:
        super().__init__(data, initial={"successor": document.superseded_by_id})
        others = document.domain.documents.exclude(pk=document.pk).order_by("name")
        cast("forms.ModelChoiceField[Document]", self.fields["successor"]).queryset = others


class CorrectionForm(forms.Form):
    digest = forms.CharField()
    text = forms.CharField(required=False, max_length=20_000)
    heading = forms.CharField(required=False, max_length=2500)
    clause = forms.CharField(required=False, max_length=50)
