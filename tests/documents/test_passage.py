import re

from apps.documents.models import Passage
from apps.documents.views import reading
from tests.samples import LOAN_ANSWER


def test_a_citation_leads_to_its_place(document, editor, outsider, anonymous, monkeypatch):
    monkeypatch.setattr(reading, "PASSAGES_A_PAGE", 2)
    passage = Passage.objects.get(clause="第三条")
    for client in (editor, outsider, anonymous):
        url, anchor = client.get(f"/d/library/documents/passages/{passage.pk}/").url.split("#")
        text = client.get(url).text
        assert LOAN_ANSWER in re.search(f'<li id="{anchor}">.*?</li>', text, re.DOTALL)[0]
        assert "第一条" not in text


def test_a_passage_is_reached_only_through_its_own_domain(
    domain, private_domain, add_document, anonymous
):
    add_document(private_domain)
    url = f"/d/library/documents/passages/{Passage.objects.first().pk}/"
    assert anonymous.get(url).status_code == 404
