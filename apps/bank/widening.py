"""The questions of drafts and published entries, which help search to find their passages."""

from collections import defaultdict

from django.db.models import QuerySet

from apps.bank.models import Entry, Status
from apps.bank.wording import digest
from apps.documents.models import Version
from apps.domains.models import Domain


def question_stamps(domain: Domain) -> dict[int, str]:
    """For each version that has any, a text that changes whenever its questions do."""
    lines = defaultdict(list)
    rows = _helpful().filter(domain=domain).values_list("passage__version", "passage", "spellings")
    for version, passage, spellings in rows:
        lines[version].append(f"{passage} {spellings}")
    return {version: digest("\n".join(texts)) for version, texts in lines.items()}


def questions_of(version: Version) -> dict[int | None, list[str]]:
    """By passage."""
    questions: dict[int | None, list[str]] = defaultdict(list)
    for entry in _helpful().filter(passage__version=version):
        questions[entry.passage_id] += entry.wordings
    return questions


def _helpful() -> QuerySet[Entry]:
    return (
        Entry.objects.filter(passage__isnull=False).exclude(status=Status.REJECTED).order_by("pk")
    )
