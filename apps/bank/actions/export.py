from apps.bank.models import Entry
from apps.domains.models import Domain
from wenqu.sheets.writing import Sheet, Value

COLUMNS = ("question", "similar", "answer", "status", "origin", "document", "evidence")


def bank_sheet(domain: Domain) -> Sheet:
    return Sheet(COLUMNS, map(_row, domain.entries.order_by("pk").iterator()))


def _row(entry: Entry) -> list[Value]:
    return [entry.similar_questions if c == "similar" else getattr(entry, c) for c in COLUMNS]
