import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.domains.models import Domain
from apps.graph.models import Triple
from apps.jobs.models import Job
from apps.riddles.models import Riddle
from tests.game.test_making import TRIPLES
from tests.responses import is_refused

DESK = "/d/library/riddles/manage/"
RIDDLE = {
    "text": "有口难言（打一字）",
    "answer": "亚",
    "variants": "亞，哑",
    "distractors": "亚、严",
}


def upload(client, content, name="riddles.csv", at=DESK):
    return client.post(f"{at}import/", {"sheet": SimpleUploadedFile(name, content)})


@pytest.mark.parametrize("page", ["", "add/", "1/", "decide/", "import/", "export.csv", "slips/"])
def test_only_editors_keep_a_domains_riddles_and_only_admins_the_sites(
    page, editor, reader, outsider, anonymous
):
    for method in ("get", "post"):
        assert is_refused(method, DESK + page, reader, outsider, anonymous)
        assert is_refused(method, f"/riddles/manage/{page}", editor, anonymous)


def test_an_editor_adds_a_riddle_once(editor, domain):
    editor.post(f"{DESK}add/", RIDDLE | {"publish": "1"})
    again = editor.post(f"{DESK}add/", RIDDLE | {"text": "有口難言！"})
    riddle = domain.riddles.get()
    assert (riddle.text, riddle.kind, riddle.status) == ("有口难言", "character", "published")
    assert (riddle.variants, riddle.distractors) == (["亞", "哑"], ["严"])
    assert "already here" in again.text


def test_a_new_answer_withdraws_turns_dealt_with_the_old(editor, domain, only, add_riddle, start):
    riddle = add_riddle(domain)
    game = start()
    editor.post(f"{DESK}{riddle.pk}/", {"text": riddle.text, "answer": "地图"})
    assert domain.riddles.get().answer == "地图"
    assert game.page().redirect_chain[-1][0] == "/riddles/"


def test_review_touches_only_the_domains_own(editor, domain, other_domain, add_riddle):
    own, foreign = add_riddle(domain, status="draft"), add_riddle(other_domain, status="draft")
    ticked = {"riddle": [own.pk, foreign.pk, "x"]}
    editor.post(f"{DESK}decide/", ticked | {"decision": "published"})
    assert [r.status for r in (domain.riddles.get(), other_domain.riddles.get())] == [
        "published",
        "draft",
    ]
    assert editor.get(f"{DESK}{foreign.pk}/").status_code == 404
    assert editor.post(f"{DESK}slips/", ticked).context["riddles"] == [own]
    editor.post(f"{DESK}decide/", ticked | {"decision": "delete"})
    assert (domain.riddles.count(), other_domain.riddles.count()) == (0, 1)


def test_an_import_reports_on_every_row(editor, domain):
    rows = "元宵灯会\n谜面,谜目,谜底,状态\n甲谜,打一字,田,\n乙谜,,,\n甲谜,,由,\n"
    rows += "丙谜,,丙,草稿\n丁,谜,,丁,多\n戊谜,,戊,也许"
    report = upload(editor, rows.encode("gb18030")).context["report"]
    faults = {line.place: line.fault for line in report}
    assert faults["3"] == faults["6"] == ""
    assert "required" in faults["4"]
    assert "already here" in faults["5"]
    assert "more cells" in faults["7"]
    assert "status" in faults["8"]
    assert dict(domain.riddles.values_list("text", "status")) == {
        "甲谜": "published",
        "丙谜": "draft",
    }


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.csv", b"name,age\nx,1", "No columns headed"),
        ("a.xlsx", b"riddle,answer\nx,1", "not what its extension says"),
        ("a.jsonl", b'{"riddle": "x"', "not a JSON object"),
        ("a.exe", b"MZ", "cannot be read"),
        ("a.csv", b"riddle,answer\n" + b"x,y\n" * 5001, "up to 5000 rows"),
    ],
    ids=["headers", "misnamed", "json", "type", "long"],
)
def test_a_bad_file_is_refused_with_its_reason(editor, domain, name, content, said):
    assert said in upload(editor, content, name).text
    assert not domain.riddles.exists()


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_an_export_comes_back_the_same(editor, domain, private_domain, add_riddle, suffix):
    add_riddle(domain, "=1+1", "王", category="字", variants=["田", "二"], status="draft")
    add_riddle(domain, distractors=["飞机", "轮船"], explanation="一，\n二")
    exported = editor.get(f"{DESK}export.{suffix}").getvalue()
    upload(editor, exported, f"again.{suffix}", "/d/staff/riddles/manage/")
    fields = ["text", "category", "answer", "variants", "distractors", "explanation", "status"]
    there, here = (list(d.riddles.order_by("pk").values(*fields)) for d in (private_domain, domain))
    assert there == here


def test_slips_keep_the_answers_for_the_last_sheet(editor, domain, add_riddle):
    add_riddle(domain)
    slips, answers = editor.get(f"{DESK}slips/?count=9").text.split("Answer sheet")
    assert (slips.count('class="paper-slip"'), slips.count('class="sheet"')) == (9, 2)
    assert "没有轮子" in slips
    assert "书本" in answers
    assert "书本" not in slips


def test_the_list_takes_as_many_queries_however_long(editor, domain, add_riddle):
    counts = []
    editor.get(DESK)
    for size in (1, 9):
        for n in range(size):
            add_riddle(domain, f"第{size}批第{n}条")
        with CaptureQueriesContext(connection) as queries:
            assert f"第{size}批" in editor.get(DESK).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_generated_riddles_wait_for_review_and_are_not_written_twice(
    editor, domain, outsider, work
):
    Triple.objects.bulk_create(Triple(domain=domain, **Triple.fields_for(t)) for t in TRIPLES)
    assert is_refused("post", f"{DESK}generate/", outsider)
    for _ in range(2):
        editor.post(f"{DESK}generate/", {"source": "triples"})
        editor.post(f"{DESK}generate/", {"source": "triples"})
        work()
    assert list(Job.objects.order_by("pk").values_list("state", flat=True)) == ["done", "failed"]
    assert set(domain.riddles.values_list("status", "origin")) == {("draft", "generated")}
    assert domain.riddles.count() == 5


@pytest.mark.parametrize("source", ["characters", "facts"])
def test_a_domain_with_no_graph_can_still_draft(editor, domain, work, source):
    editor.post(f"{DESK}generate/", {"source": source})
    work()
    assert {len(riddle.distractors) for riddle in domain.riddles.all()} == {4}


def test_a_players_riddle_is_guessed_and_then_goes_to_the_editors(anonymous, domain, editor):
    riddle = {"text": "日月并肩走", "category": "字", "answer": "朙"}
    page = anonymous.post("/d/library/riddles/stump/", riddle)
    assert len(page.context["picks"]) == 5
    assert "You stumped it" in page.text
    assert not domain.riddles.exists()
    anonymous.post("/d/library/riddles/stump/", riddle | {"offer": "1"})
    assert (domain.riddles.get().status, domain.riddles.get().origin) == ("draft", "player")
    assert "日月并肩走" in editor.get(DESK).text


def test_one_player_cannot_flood_the_review(anonymous):
    for n in range(21):
        page = anonymous.post("/riddles/stump/", {"text": f"谜{n}", "answer": "底", "offer": "1"})
    assert "Send this one later" in page.text
    assert Riddle.objects.filter(origin="player").count() == 20


def test_the_machine_guesses_without_an_answer_but_the_editors_need_one(anonymous):
    riddle = {"text": "日月并肩走（打一字）"}
    assert "Its best guesses" in anonymous.post("/riddles/stump/", riddle).text
    assert "need the answer" in anonymous.post("/riddles/stump/", riddle | {"offer": "1"}).text


def test_a_row_that_is_not_text_is_left_out(editor, domain):
    rows = rb'{"riddle": "a\ud800", "answer": "x"}' + b'\n{"riddle": "b", "answer": "y"}'
    assert upload(editor, rows, "a.jsonl").status_code == 200
    assert domain.riddles.get().answer == "y"


def test_too_few_facts_are_explained_and_the_advice_works(editor, domain, work):
    Domain.objects.filter(pk=domain.pk).update(language="en")
    address = "/d/library/riddles/"
    domain.jobs.create(kind=Job.Kind.INGEST, label="notice.pdf", state=Job.State.DONE)
    assert "notice.pdf" not in editor.get(f"{address}manage/").text
    editor.post(reverse("riddles-generate", args=["library"]), {"source": "facts"})
    work()
    assert "Under Synonyms" in editor.get(f"{address}manage/").text

    uses = {"oar": "rowing", "rudder": "steering", "fender": "docking", "bailer": "scooping"}
    for thing, use in (uses | {"anchor": "mooring"}).items():
        domain.facts.create(start=thing, relation="IsA", end="boat gear")
        domain.facts.create(start=thing, relation="UsedFor", end=use)
    editor.post(reverse("riddles-generate", args=["library"]), {"source": "facts"})
    work()
    assert domain.riddles.filter(answer="rudder").exists()
