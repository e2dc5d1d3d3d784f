from apps.documents.models import Passage
from apps.domains.models import Domain
from tests.responses import is_refused

URL = "/d/library/delete/"


def test_nothing_is_left(admin, domain, add_document, settings, django_capture_on_commit_callbacks):
    add_document(domain)
    assert domain.index_folder.exists()
    with django_capture_on_commit_callbacks(execute=True):
        admin.post(URL)
    assert not Domain.objects.exists()
    assert not Passage.objects.exists()
    assert not domain.index_folder.exists()
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_others_delete_nothing(admin, domain, editor, outsider, anonymous):
    assert is_refused("post", URL, editor, outsider, anonymous)
    assert admin.get(URL).status_code == 405
    assert Domain.objects.called("library").exists()
