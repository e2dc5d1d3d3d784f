from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.domains.rights import Right
from apps.keys.models import KEY_RIGHTS

LIVES = [
    ("", _("Until it is revoked")),
    (30, _("For 30 days")),
    (90, _("For 90 days")),
    (365, _("For a year")),
]


class KeyForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=80)
    days = forms.TypedChoiceField(
        label=_("How long it works"), choices=LIVES, coerce=int, required=False, empty_value=None
    )

    def __init__(self, *args: Any, most: Right, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(right.value, right.label) for right in KEY_RIGHTS if right <= most]
        self.fields["right"] = forms.TypedChoiceField(
            label=_("What it may do"), choices=choices, coerce=int
        )
        self.order_fields(["name", "right", "days"])
