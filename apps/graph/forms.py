from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wenqu.graph.files.batch import MAX_OBJECT, MAX_RELATION, MAX_SUBJECT
from wenqu.graph.triple import Triple


class TripleForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=MAX_SUBJECT)
    relation = forms.CharField(label=_("Relation"), max_length=MAX_RELATION)
    object = forms.CharField(
        label=_("Object"),
        max_length=MAX_OBJECT,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Several names, one on each line, become several triples."),
    )

    @property
    def triple(self) -> Triple:
        values: dict[str, Any] = self.cleaned_data
        return Triple(values["subject"], values["relation"], values["object"])
