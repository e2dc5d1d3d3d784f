from apps.documents.indexing import sync_index
from apps.documents.library import index_of
from tests.responses import is_refused
from tests.samples import LOAN_ANSWER, LOAN_QUESTION, PARKING_RULES


def test_it_cannot_be_cited_even_before_the_index_knows(domain, document, editor, found):
    assert LOAN_ANSWER in found(LOAN_QUESTION)
    editor.post(f"{document.get_absolute_url()}delete/")
    assert found(LOAN_QUESTION) == ""
    assert editor.get(document.get_absolute_url()).status_code == 404
    sync_index(domain)
    assert not index_of(domain).search(LOAN_QUESTION, 5)


def test_its_file_goes_too(document, editor, settings, django_capture_on_commit_callbacks):
    stored = settings.MEDIA_ROOT / document.versions.get().file.name
    assert stored.exists()
    with django_capture_on_commit_callbacks(execute=True):
        editor.post(f"{document.get_absolute_url()}delete/")
    assert not stored.exists()


def test_a_waiting_replacement_does_not_bring_it_back(domain, document, editor, file, work):
    editor.post(f"{document.get_absolute_url()}replace/", {"files": file(content=PARKING_RULES)})
    editor.post(f"{document.get_absolute_url()}delete/")
    work()
    assert not domain.documents.exists()


def test_others_cannot_delete(domain, document, editor, reader, outsider, anonymous):
    url = f"{document.get_absolute_url()}delete/"
    assert is_refused("post", url, reader, outsider, anonymous)
    assert outsider.post(url.replace("library", "harbour")).status_code == 404
    assert editor.get(url).status_code == 405
    assert domain.documents.exists()
