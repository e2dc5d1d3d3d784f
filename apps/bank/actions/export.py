from collections.abc import Sequence

from django.db.models import F

from apps.bank.models import Entry
from apps.domains.models import Domain
from wenqu.sheets.faq_columns import ENGLISH
from wenqu.sheets.writing import Sheet, Value

COLUMNS = ("question", "similar", "answer", "status", "origin", "document", "evidence")


def bank_sheet(domain: Domain) -> Sheet:
    """The columns of English versions follow only where some entry fills them."""
    translated = domain.entries.exclude(english_answer="")
    columns = [*COLUMNS, *(ENGLISH if translated.exists() else ())]
    if translated.exclude(english_of=F("answer")).exists():
        columns.append("english_of")
    entries = domain.entries.order_by("pk").iterator()
    return Sheet(columns, (_row(entry, columns) for entry in entries))


def _row(entry: Entry, columns: Sequence[str]) -> list[Value]:
    own: dict[str, Value] = {
        "similar": entry.similar_questions,
        "english_of": entry.english_of if entry.is_english_outdated else "",
    }
    return [own[column] if column in own else getattr(entry, column) for column in columns]
