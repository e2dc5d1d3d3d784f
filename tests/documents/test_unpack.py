from apps.documents.models import Version
from tests.parsing.files import archive
from tests.samples import LENDING_RULES

PAGE = "/d/library/documents/"
FILES = {
    "规章/借阅规则.md": LENDING_RULES,
    "问答.csv": "问题,答案\n几点开门？,九点。\n几点关门？,六点。",
    "坏的.pdf": "%PDF-1.4",
    "工具.exe": "MZ",
}


def test_each_file_of_an_archive_has_its_own_outcome(domain, editor, file, work):
    editor.post(f"{PAGE}upload/", {"files": file("全部.zip", archive(FILES))})
    work()
    assert dict(domain.jobs.values_list("label", "state")) == {
        "全部.zip": "done",
        "借阅规则.md": "done",
        "问答.csv": "done",
        "坏的.pdf": "failed",
    }
    assert domain.jobs.get(label="全部.zip").message.endswith("(1): 工具.exe")
    assert (domain.documents.count(), domain.entries.count()) == (1, 2)
    assert not Version.objects.filter(name="全部.zip").exists()


def test_a_replacement_that_fails_leaves_the_old_text(
    domain, document, editor, file, work, settings
):
    settings.READ_SECONDS = 0
    for name, data in (("全部.zip", archive(FILES)), ("新.md", "第一条 闭馆。")):
        editor.post(f"{PAGE}{document.pk}/replace/", {"files": file(name, data)})
    work()
    archived, slow = (job.message for job in domain.jobs.order_by("pk"))
    assert "cannot replace" in archived
    assert "took too long" in slow
    assert "三十日" in editor.get(document.get_absolute_url()).text
