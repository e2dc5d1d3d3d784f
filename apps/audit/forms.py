from datetime import date, datetime, time
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.audit.models import Event


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class FilterForm(forms.Form):
    q = forms.CharField(label=_("What was changed"), required=False, max_length=200)
    who = forms.CharField(label=_("Username"), required=False, max_length=150)
    kind = forms.ChoiceField(
        label=_("Action"), required=False, choices=[("", _("All")), *Event.Kind.choices]
    )
    since = _day(_("First day"))
    until = _day(_("Last day"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named = Event.objects.exclude(domain_slug="").values_list("domain_slug", "domain_name")
        choices = [("", _("All")), *dict(named.order_by("domain_slug").distinct()).items()]
        self.fields["domain"] = forms.CharField(
            label=_("Domain"), required=False, widget=forms.Select(choices=choices)
        )
        self.order_fields(["q", "who", "domain"])

    def events(self) -> QuerySet[Event]:
        if not self.is_valid():
            return Event.objects.none()
        given = self.cleaned_data
        wanted = {
            "subject__icontains": given["q"],
            "actor__iexact": given["who"],
            "domain_slug": given["domain"],
            "kind": given["kind"],
            "at__gte": _moment(given["since"], time.min),
            "at__lte": _moment(given["until"], time.max),
        }
        return Event.objects.filter(**{name: value for name, value in wanted.items() if value})


def _moment(day: date | None, hour: time) -> datetime | None:
    if day is None:
        return None
    # The calendar's first and last days have no equivalent in UTC.
    return timezone.make_aware(datetime.combine(day.replace(min(max(day.year, 4), 9996)), hour))
