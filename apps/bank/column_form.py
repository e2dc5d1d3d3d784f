"""The form in which an editor says what each column of a sheet holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from wenqu.sheets.headers import NO_HEADERS, Layout, letter_of
from wenqu.sheets.preview import ROLES, Preview

ROLE_GROUPS = {
    _("Question bank"): {
        "question": pgettext_lazy("column", "Question"),
        "answer": pgettext_lazy("column", "Answer"),
        "similar": pgettext_lazy("column", "Similar questions"),
        "status": pgettext_lazy("column", "Status"),
        "english_question": _("The question in English"),
        "english_answer": _("The answer in English"),
    },
    _("Triples"): {
        "subject": pgettext_lazy("column", "Subject"),
        "relation": pgettext_lazy("column", "Relation"),
        "object": pgettext_lazy("column", "Object"),
    },
    _("A row for each entity"): {"entity": pgettext_lazy("column", "Entity’s name")},
}


@dataclass(frozen=True)
class SheetFields:
    """One worksheet's part of the form."""

    prefix: str
    preview: Preview

    @property
    def columns(self) -> list[tuple[str, str]]:
        return [(letter_of(column), role) for column, role in enumerate(self.preview.roles)]

    @property
    def layout(self) -> Layout:
        columns: dict[str, list[int]] = {}
        for column, role in enumerate(self.preview.roles):
            if role:
                columns.setdefault(role, []).append(column)
        return Layout(columns, self.preview.header_row)

    def filled(self, data: Mapping[str, object]) -> "SheetFields":
        """Whatever the form did not offer counts as nothing chosen."""
        given = [str(data.get(f"{self.prefix}-{letter}")) for letter, _role in self.columns]
        numbers = {str(number): number for number, _cells in self.preview.rows}
        head = numbers.get(str(data.get(f"{self.prefix}-headers")), NO_HEADERS)
        roles = [role if role in ROLES else "" for role in given]
        return replace(self, preview=replace(self.preview, roles=roles, header_row=head))
