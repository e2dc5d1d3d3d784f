from apps.bank.actions.export import bank_sheet
from apps.documents.models import Passage
from apps.domains.models import Domain
from apps.graph.actions.export import triple_sheet
from wenqu.sheets.writing import Sheet


def passage_sheet(domain: Domain) -> Sheet:
    rows = Passage.objects.citable(domain).values_list("version__name", "heading", "clause", "text")
    return Sheet(("document", "heading", "clause", "text"), rows.iterator())


SHEETS = {"passages": passage_sheet, "bank": bank_sheet, "triples": triple_sheet}
