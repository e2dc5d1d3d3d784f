from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.samples import PARKING_RULES

URL = "/d/library/documents/"


def test_everyone_sees_the_list_and_only_its_editors_the_tools(
    document, editor, reader, outsider, anonymous
):
    for client in (editor, reader, outsider, anonymous):
        text = client.get(URL).text
        assert document.name in text
        assert ("Drop files here" in text) == (client is editor)


def test_jobs_are_for_editors(editor, outsider, anonymous, file):
    editor.post(f"{URL}upload/", {"files": file("unread.md")})
    assert "unread.md" in editor.get(URL).text
    assert "unread.md" not in outsider.get(URL).text
    assert "unread.md" not in anonymous.get(URL).text


def test_an_empty_list_says_what_to_do(editor, anonymous):
    assert "Add some above" in editor.get(URL).text
    assert "have been published" in anonymous.get(URL, {"page": "nonsense"}).text


def test_more_documents_take_no_more_queries(
    domain, document, add_document, editor, django_assert_max_num_queries
):
    with CaptureQueriesContext(connection) as one:
        editor.get(URL)
    allowed = len(one)
    add_document(domain, "停车.md", PARKING_RULES)
    with django_assert_max_num_queries(allowed):
        editor.get(URL)
