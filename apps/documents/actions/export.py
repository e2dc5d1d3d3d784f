from apps.documents.models import Passage
from apps.documents.sheets import Sheet
from apps.domains.models import Domain


def passage_sheet(domain: Domain) -> Sheet:
    rows = Passage.objects.citable(domain).values_list("version__name", "heading", "clause", "text")
    return Sheet(("document", "heading", "clause", "text"), rows.iterator())
