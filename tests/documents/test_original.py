from tests.responses import is_refused
from tests.samples import LENDING_RULES


def test_an_editor_downloads_the_same_bytes(document, editor):
    response = editor.get(f"{document.get_absolute_url()}original/")
    assert response.getvalue() == LENDING_RULES.encode()
    assert response["Content-Disposition"].startswith("attachment")


def test_others_cannot(document, reader, outsider, anonymous):
    assert is_refused("get", f"{document.get_absolute_url()}original/", reader, outsider, anonymous)
    assert outsider.get(f"/d/harbour/documents/{document.pk}/original/").status_code == 404
