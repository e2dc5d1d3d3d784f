from tests.responses import is_refused
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION, PARKING_RULES

REVISED = LENDING_RULES.replace(LOAN_ANSWER, "六十日")


def replace(client, document, file):
    return client.post(f"{document.get_absolute_url()}replace/", {"files": file})


def test_the_old_text_serves_until_the_new_is_ready(domain, document, editor, file, work, found):
    replace(editor, document, file("修订.md", REVISED))
    assert LOAN_ANSWER in found(LOAN_QUESTION)
    work()
    assert "六十日" in found(LOAN_QUESTION)
    assert LOAN_ANSWER not in found(LOAN_QUESTION)
    assert domain.documents.get().pk == document.pk


def test_a_bad_replacement_loses_nothing(domain, document, editor, file, work, found):
    replace(editor, document, file("修订.md", b" "))
    work()
    assert domain.jobs.get().state == "failed"
    assert LOAN_ANSWER in found(LOAN_QUESTION)


def test_the_later_of_two_replacements_wins(document, editor, file, work, found):
    replace(editor, document, file(content=REVISED))
    replace(editor, document, file(content=REVISED.replace("六十日", "九十日")))
    work()
    assert "九十日" in found(LOAN_QUESTION)
    assert "六十日" not in found(LOAN_QUESTION)


def test_a_copy_of_another_document_is_refused(domain, document, add_document, editor, file, work):
    add_document(domain, "停车.md", PARKING_RULES)
    replace(editor, document, file(content=PARKING_RULES))
    work()
    assert "same file as “停车.md”" in domain.jobs.get().message


def test_others_cannot_replace(domain, document, reader, outsider, anonymous, file):
    url, form = f"{document.get_absolute_url()}replace/", {"files": file(content=REVISED)}
    assert is_refused("post", url, reader, outsider, anonymous, data=form)
    assert outsider.post(url.replace("library", "harbour"), form).status_code == 404
    assert document.versions.count() == 1
