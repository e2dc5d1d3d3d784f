"""What the log and the dashboard are asked for, by a page or through the API."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from apps.bank.models import MAX_SEARCH_WORDS
from apps.bank.wording import storable
from apps.domains.models import Domain
from apps.insights import labels
from apps.insights.days import end_of, start_of
from apps.insights.log import Cursor, Search

DEFAULT_DAYS, MOST_DAYS = 30, 731
LOOKUPS = {
    "outcome": "outcome",
    "source": "origin",
    "channel": "channel",
    "least": "confidence__gte",
    "most": "confidence__lte",
}


class DayField(forms.DateField):
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 1, 1))]

    def __init__(self, **details: Any) -> None:
        picker = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(required=False, widget=picker, input_formats=["%Y-%m-%d"], **details)


def _choice(label: Any, choices: Mapping[str, Any]) -> forms.ChoiceField:
    everything = ("", pgettext_lazy("filter", "All"))
    return forms.ChoiceField(label=label, choices=[everything, *choices.items()], required=False)


def _share(label: Any) -> forms.FloatField:
    shares = forms.Select(choices=[("", "–"), *((n / 10, f"{n}0%") for n in range(1, 10))])
    return forms.FloatField(label=label, min_value=0, max_value=1, required=False, widget=shares)


class PeriodForm(forms.Form):
    domain = _choice(pgettext_lazy("filter", "Domain"), {})
    since = DayField(label=pgettext_lazy("filter", "From"))
    until = DayField(label=pgettext_lazy("filter", "To"))

    def __init__(self, domains: Sequence[Domain], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self._domains = domains
        field = cast(forms.ChoiceField, self.fields["domain"])
        field.choices = [*cast(Any, field.choices), *((d.slug, d.name) for d in domains)]
        if len(domains) == 1:
            field.widget = forms.HiddenInput()

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", gettext("The last day cannot be before the first."))

    @property
    def domains(self) -> list[Domain]:
        return [d for d in self._domains if self.cleaned_data["domain"] in ("", d.slug)]


class DashboardForm(PeriodForm):
    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        given["until"] = given["until"] or timezone.localdate()
        given["since"] = given["since"] or given["until"] - timedelta(DEFAULT_DAYS - 1)
        if (given["until"] - given["since"]).days >= MOST_DAYS:
            self.add_error("since", gettext("Choose at most two years."))
        super().clean()


class LogForm(PeriodForm):
    q = forms.CharField(label=_("Words in the question"), max_length=300, required=False)
    answer = forms.CharField(label=_("Words in the answer"), max_length=300, required=False)
    outcome = _choice(pgettext_lazy("log", "Outcome"), labels.OUTCOMES)
    source = _choice(pgettext_lazy("log", "Source"), labels.ORIGINS)
    rating = _choice(pgettext_lazy("log", "Feedback"), labels.RATINGS)
    channel = _choice(pgettext_lazy("log", "Channel"), labels.CHANNELS)
    least = _share(_("Confidence at least"))
    most = _share(_("Confidence at most"))
    before = forms.CharField(required=False, widget=forms.HiddenInput)

    MAIN = ("q", "domain", "outcome", "rating", "since", "until")

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.MAIN if not self[name].is_hidden]

    def more_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.MAIN]

    def has_more(self) -> bool:
        return any(field.data for field in self.more_fields())

    def clean_before(self) -> Cursor | None:
        text = self.cleaned_data["before"]
        try:
            return Cursor.parse(text) if text else None
        except (ValueError, OverflowError) as error:
            raise forms.ValidationError(gettext("There is no such page."), "invalid") from error

    def search(self) -> Search:
        given = self.cleaned_data
        met = {LOOKUPS[name]: given[name] for name in LOOKUPS if given[name] not in ("", None)}
        if given["rating"]:
            met["rating"] = "" if given["rating"] == "none" else given["rating"]
        if given["since"]:
            met["created_at__gte"] = start_of(given["since"])
        if given["until"]:
            met["created_at__lt"] = end_of(given["until"])
        indexed = Q(**met) & _holding("question", given["q"])
        return Search(self.domains, indexed, _holding("reply__answer", given["answer"]))


def _holding(field: str, words: str) -> Q:
    each = storable(words).split()[:MAX_SEARCH_WORDS]
    return Q(*((f"{field}__icontains", word) for word in each))
