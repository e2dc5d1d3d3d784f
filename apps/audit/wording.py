"""A kept change in the viewer's language. What has no name here is shown by its own."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.audit.models import Event

VERBS = {
    "added": pgettext_lazy("audit", "Added"),
    "changed": pgettext_lazy("audit", "Changed"),
    "deleted": pgettext_lazy("audit", "Deleted"),
}
MODELS = {
    "accounts.user": _("Account"),
    "bank.entry": _("Entry"),
    "bank.topic": _("Inbox"),
    "channels.presence": _("Channels"),
    "channels.wechatmessage": _("WeChat message"),
    "chat.exchange": _("Logged question"),
    "documents.correction": _("Correction"),
    "documents.document": _("Document"),
    "documents.passage": _("Passage"),
    "documents.version": _("File"),
    "domains.domain": _("Domain"),
    "domains.invitation": _("Invitation"),
    "domains.membership": _("Member"),
    "graph.alias": _("Alias"),
    "graph.candidate": _("Proposed triple"),
    "graph.template": _("Question template"),
    "graph.triple": _("Triple"),
    "insights.check": _("Check question"),
    "insights.conflict": _("Conflict"),
    "insights.policy": _("Settings"),
    "insights.scan": _("Search for conflicts"),
    "insights.term": _("Dates in force"),
    "insights.trial": _("Run of the checks"),
    "jobs.job": _("Job"),
    "keys.apikey": _("API key"),
    "knowledge.conceptnetfact": _("ConceptNet fact"),
    "knowledge.domainfact": _("Synonym or fact"),
    "riddles.daily": _("Riddle of the day"),
    "riddles.player": _("Player"),
    "riddles.riddle": _("Riddle"),
    "riddles.round": _("Round of riddles"),
}
FIELDS = {
    "answer": _("Answer"),
    "email": _("E-mail address"),
    "english_answer": _("The answer in English"),
    "english_question": _("The question in English"),
    "expected": _("Expected answer"),
    "first_day": _("First day"),
    "is_active": _("May sign in"),
    "is_disabled": _("Disabled"),
    "is_superuser": _("Admin"),
    "keep_days": _("Days to keep the log"),
    "last_day": _("Last day"),
    "least_confidence": _("Confidence needed"),
    "question": _("Question"),
    "similar": _("Similar questions"),
    "state": _("Status"),
    "status": _("Status"),
    "superseded_by": _("Superseded by"),
    "text": _("Text"),
}


@dataclass(frozen=True)
class Line:
    verb: str
    label: str
    what: str
    name: str = ""
    # Each is a field's name, what it was and what it became.
    values: tuple[tuple[str, str, str], ...] = ()
    more: int = 0


def worded(event: Event) -> list[Line]:
    lines = []
    for change in event.changes:
        model, verb, rows = change["model"], change["verb"], change["rows"]
        kind = (verb, str(VERBS[verb]), str(MODELS.get(model, model)))
        lines += [Line(*kind, row["name"], _values(model, verb, row["values"])) for row in rows]
        if not rows or change["count"] > len(rows):
            lines.append(Line(*kind, more=change["count"] - len(rows)))
    return lines


def _values(model: str, verb: str, values: dict[str, Any]) -> tuple[tuple[str, str, str], ...]:
    """Of a whole row only the fields that people know; of a changed one, all that changed."""
    shown = []
    for name, (before, after) in values.items():
        label, choices = _described(model, name)
        if label or verb == "changed":
            shown.append((label or name, _shown(before, choices), _shown(after, choices)))
    return tuple(shown)


def _described(model: str, name: str) -> tuple[str, dict[Any, Any]]:
    try:
        field: Any = apps.get_model(model)._meta.get_field(name)
    except (LookupError, FieldDoesNotExist):
        return "", {}
    # Django makes a plain string of the name where the model gives none to translate.
    own = "" if isinstance(field.verbose_name, str) else field.verbose_name
    return str(FIELDS.get(name, own)), dict(field.flatchoices)


def _shown(value: Any, choices: dict[Any, Any]) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    return "" if value is None else str(choices.get(value, value))
