from django import forms
from django.utils.translation import gettext_lazy as _

from apps.insights.caution import BOLDEST, WARIEST
from apps.insights.filters import DayField
from apps.insights.models import MOST_KEPT_DAYS


class RetentionForm(forms.Form):
    keep_days = forms.IntegerField(
        label=_("Days to keep logs"),
        help_text=_("Leave it empty to keep them for ever. Older logs go within minutes."),
        min_value=1,
        max_value=MOST_KEPT_DAYS,
        required=False,
    )


class CorrectionForm(forms.Form):
    question = forms.CharField(label=_("Question"))
    answer = forms.CharField(label=_("The right answer"), widget=forms.Textarea({"rows": 3}))
    as_check = forms.BooleanField(
        label=_("Also keep it as a check question"), initial=True, required=False
    )
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)


class CheckForm(forms.Form):
    question = forms.CharField(label=_("Question"))
    expected = forms.CharField(
        label=_("Expected answer"),
        help_text=_(
            "The words that a right answer has, such as a number with its unit. "
            "Every line is required; | separates alternatives. "
            "Leave it empty if the bot should decline."
        ),
        widget=forms.Textarea({"rows": 2}),
        required=False,
    )


class CautionForm(forms.Form):
    least_confidence = forms.FloatField(min_value=BOLDEST, max_value=WARIEST)


class TermForm(forms.Form):
    first_day = DayField(label=_("First day in force"))
    last_day = DayField(label=_("Last day in force"))
