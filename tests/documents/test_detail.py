from tests.samples import LOAN_ANSWER


def test_everyone_reads_and_only_its_editors_manage(document, editor, outsider, anonymous):
    for client in (editor, outsider, anonymous):
        text = client.get(document.get_absolute_url()).text
        assert text.index("第一条") < text.index(LOAN_ANSWER) < text.index("第四条")
        assert ("Replace, supersede or delete" in text) == (client is editor)


def test_a_document_is_read_only_through_its_own_domain(
    domain, private_domain, add_document, admin
):
    hidden = add_document(private_domain)
    assert admin.get(f"/d/library/documents/{hidden.pk}/").status_code == 404


def test_a_name_and_passages_stay_text(domain, add_document, editor):
    document = add_document(domain, "<i>规则.txt", "第一条 输入<script>x()</script>不会执行。")
    text = editor.get(document.get_absolute_url()).text
    assert "&lt;script&gt;x()" in text
    assert "<script>x" not in text
    assert "<i>" not in text


def test_an_id_too_large_for_the_database_is_not_found(editor):
    for page in ("", "original/"):
        assert editor.get(f"/d/library/documents/{10**30}/{page}").status_code == 404
