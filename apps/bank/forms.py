from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from apps.bank.actions.edit import Change
from apps.bank.models import Entry, EntryQuerySet, Origin, Status
from apps.domains.models import Domain
from wenqu.sheets.faq_columns import ENGLISH

DOUBTED, ALL = "doubted", "all"
SHELVES = {
    Status.DRAFT: Q(status=Status.DRAFT),
    DOUBTED: Q(status=Status.DRAFT) & ~Q(doubt=""),
    Status.PUBLISHED: Q(status=Status.PUBLISHED),
    Status.REJECTED: Q(status=Status.REJECTED),
    ALL: Q(pk__isnull=False),
}


class FilterForm(forms.Form):
    q = forms.CharField(label=_("Search questions and answers"), max_length=300, required=False)
    status = forms.ChoiceField(choices=[(shelf, shelf) for shelf in SHELVES], required=False)
    document = forms.CharField(label=_("Document"), required=False, widget=forms.Select)
    origin = forms.ChoiceField(
        label=_("Origin"), choices=[("", _("Any origin")), *Origin.choices], required=False
    )
    least = forms.FloatField(
        label=_("Confidence"),
        required=False,
        widget=forms.Select(
            choices=[("", _("Any confidence")), *((n / 100, f"≥ {n}%") for n in (90, 80, 70, 50))]
        ),
    )
    order = forms.ChoiceField(
        label=_("Order"),
        choices=[
            ("", _("Most confident first")),
            ("reading", _("In reading order")),
            ("changed", _("Latest change first")),
        ],
        required=False,
    )

    def __init__(self, domain: Domain, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.domain = domain
        names = domain.entries.exclude(document="").values_list("document", flat=True).distinct()
        choices = [("", _("Any document")), *((name, name) for name in sorted(names))]
        cast(forms.Select, self.fields["document"].widget).choices = choices

    def matching(self) -> EntryQuerySet:
        """On every shelf. A filter that makes no sense matches nothing."""
        entries = self.domain.entries.all()
        if not self.is_valid():
            return entries.none()
        given = self.cleaned_data
        lookups = {"document": "document", "origin": "origin", "least": "confidence__gte"}
        entries = entries.filter(**{lookups[name]: given[name] for name in lookups if given[name]})
        entries = entries.containing(given["q"], self.domain.language)
        if given["order"] == "reading":
            return entries.order_by("document", "passage__position", "pk")
        return entries.order_by("-updated_at", "pk") if given["order"] else entries.by_confidence()

    def shelf(self, default: str) -> str:
        return (self.cleaned_data["status"] if self.is_valid() else "") or default


def _box(rows: int) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows})


class EntryForm(forms.Form):
    """The actions check the texts, so that a page, a sheet and the API follow the same rules."""

    question = forms.CharField(label=_("Question"), widget=_box(2))
    answer = forms.CharField(label=_("Answer"), widget=_box(5))
    similar = forms.CharField(
        label=_("Similar questions"),
        help_text=_("Other ways to ask the same, one a line."),
        required=False,
        widget=_box(3),
    )
    english_question = forms.CharField(
        label=_("The question in English"), required=False, widget=_box(2)
    )
    english_answer = forms.CharField(
        label=_("The answer in English"),
        help_text=_(
            "Optional. Those who ask in English get this; without it, they see the original."
        ),
        required=False,
        widget=_box(3),
    )
    status = forms.ChoiceField(choices=Status, required=False)
    revision = forms.IntegerField(required=False)

    @classmethod
    def showing(cls, entry: Entry) -> "EntryForm":
        return cls(initial=entry.content())

    def change(self) -> Change:
        given = self.cleaned_data
        similar = given["similar"].splitlines()
        # A page that does not show the English version leaves it alone.
        english = {name: given[name] for name in ENGLISH if name in self.data}
        return Change(
            given["question"], given["answer"], similar, given["status"] or None, **english
        )

    @property
    def seen(self) -> int:
        return int(self.cleaned_data["revision"] or 0)
