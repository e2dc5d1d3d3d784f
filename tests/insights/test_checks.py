import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.bank.actions import edit
from apps.insights.actions import checks
from apps.insights.actions.checks import save_check
from apps.insights.actions.start import check_if_changed
from apps.insights.caution import set_caution
from apps.insights.models import Policy, Term
from apps.insights.stamps import stamps_of
from apps.jobs.actions import cancel
from tests.samples import LOAN_QUESTION, PARKING_QUESTION, PARKING_RULES, UNANSWERABLE

CHECKS = "/d/library/checks/"


def kept(domain):
    return dict(domain.checks.values_list("question", "expected"))


def send(client, data, name="checks.csv"):
    sheet = SimpleUploadedFile(name, data.encode("gbk") if isinstance(data, str) else data)
    return client.post(f"{CHECKS}import/", {"sheet": sheet}, follow=True).text


def test_one_step_keeps_what_the_bot_did(domain, editor, api, log):
    editor.post(f"/d/library/logs/{log('那书呢？', reply={'understood': '书借多久？'}).pk}/keep/")
    api("post", f"logs/{log('火星多大？', outcome='declined').pk}/keep")
    api("post", f"logs/{log('能转借吗？', reply={'polarity': 'no'}).pk}/keep")
    assert kept(domain) == {"书借多久？": "三十日", "火星多大？": "", "能转借吗？": "否"}


def test_a_sheet_is_imported_row_by_row_and_its_export_comes_back(domain, editor):
    page = send(editor, "问题,答案\n借期多久？,三十日\n火星多大？,拒答\n忘了填？,\n借期多久,十日\n")
    assert "imported: 2" in page
    assert "Row 4: The answer is missing" in page
    assert "Row 5: An earlier row" in page
    save_check(domain, "=带什么？", "身份证\n照片|相片")
    before = kept(domain)
    assert before["火星多大？"] == ""
    for suffix in ("csv", "xlsx", "jsonl"):
        data = editor.get(f"{CHECKS}checks.{suffix}").getvalue()
        domain.checks.all().delete()
        send(editor, data, f"again.{suffix}")
        assert kept(domain) == before


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.pdf", b"%PDF", "Choose an Excel"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.csv", "一\n二\n", "No checks were found"),
        ("a.csv", b"q" * (2 * 2**20 + 1), "at most 2 MB"),
        ("a.csv", "问题,答案\n甲？,一\n乙？,二\n", "at most 1 check"),
    ],
    ids=range(5),
)
def test_a_bad_sheet_is_refused(domain, editor, monkeypatch, name, data, reason):
    monkeypatch.setattr(checks, "MOST_CHECKS", 1)
    assert reason in send(editor, data, name)
    assert not domain.checks.exists()


def test_importing_and_running_through_the_api(domain, api):
    assert api("post", "check-runs").status_code == 400
    sheet = SimpleUploadedFile("a.csv", "question,answer\n甲？,一\n乙？,\n".encode())
    outcome = api("post", "checks/import", {"sheet": sheet}, format="multipart").json()
    assert outcome == {"saved": 1, "refused": [["3", "The answer is missing."]]}
    assert api("get", "checks").json()["count"] == 1
    assert api("post", "check-runs").json()["id"] == api("post", "check-runs").json()["id"]
    assert api("post", "conflicts/find").json()["kind"] == "conflicts"


def test_editing_and_deleting(domain, editor, api):
    editor.post(CHECKS, {"question": "甲？", "expected": "一"})
    second = api("post", "checks", {"question": "乙？", "expected": ""}).json()["id"]
    assert "already asks" in editor.post(f"{CHECKS}{second}/", {"question": "甲"}).text
    assert api("put", f"checks/{second}", {"question": "丙？", "expected": "。"}).status_code == 400
    api("put", f"checks/{second}", {"question": "丙？", "expected": "三"})
    assert kept(domain) == {"甲？": "一", "丙？": "三"}
    editor.post(f"{CHECKS}{second}/delete/")
    assert kept(domain) == {"甲？": "一"}


def test_a_change_reruns_the_checks_and_shows_better_and_worse(
    domain, editor, api, add_document, work
):
    def settle():
        check_if_changed(domain), check_if_changed(domain), work()
        return api("get", "check-runs").json()["results"]

    add_document(domain)
    save_check(domain, LOAN_QUESTION, "30天"), save_check(domain, PARKING_QUESTION, "5元")
    (first,) = settle()
    assert (first["right"], first["missed"], first["better"]) == (1, 1, 0)
    trades = api("get", "caution").json()["trades"]
    assert {"level": first["least_confidence"], "total": 2, "right": 1, "wrong": 0} in trades
    assert "50%" in editor.get(f"{CHECKS}caution/").text

    add_document(domain, "停车.md", PARKING_RULES)
    edit.add(domain, edit.Change(LOAN_QUESTION, "十日。", [], "published"), editor.user)
    assert "Something has changed" in editor.get(CHECKS).text
    second, _ = settle()
    assert (second["causes"], second["better"], second["worse"]) == (["documents", "bank"], 1, 1)
    (worse,) = api("get", f"check-runs/{second['id']}/results", {"show": "worse"}).json()["results"]
    assert (worse["verdict"], worse["answer"]) == ("wrong", "十日。")
    assert "三十日" in worse["former_answer"]
    assert editor.get(CHECKS).context["page"][0].question == LOAN_QUESTION

    save_check(domain, UNANSWERABLE, "")
    third, _ = settle()
    assert (third["id"], third["total"], third["right"], third["worse"]) == (second["id"], 3, 2, 1)
    assert settle()[0] == third
    assert not domain.exchanges.exists()


def test_the_trade_is_what_each_level_really_gives(domain, api, add_document, work, monkeypatch):
    monkeypatch.setattr("apps.insights.caution.LEVELS", (0.0, 1.0))
    add_document(domain)
    questions = [LOAN_QUESTION, "借书证丢了去哪里补办？"]
    save_check(domain, questions[0], "30天"), save_check(domain, questions[1], "")
    api("post", "check-runs"), work()
    trades = api("get", "caution").json()["trades"]
    assert [(trade["right"], trade["wrong"]) for trade in trades] == [(1, 1), (1, 0), (0, 0)]


def test_a_run_waits_for_quiet_and_stays_cancelled(domain):
    save_check(domain, "甲？", "一")
    check_if_changed(domain)
    save_check(domain, "乙？", "二")
    check_if_changed(domain)
    assert not domain.jobs.exists()
    check_if_changed(domain)
    cancel(domain.jobs.get())
    check_if_changed(domain), check_if_changed(domain)
    assert not domain.jobs.active().exists()


def test_stamps_follow_the_graph_the_synonyms_and_the_caution(domain):
    before = stamps_of(domain)
    domain.triples.create(subject="甲", relation="是", object="乙")
    domain.facts.create(start="甲", relation="Synonym", end="乙")
    set_caution(domain, 0.77)
    changed = {name for name, stamp in stamps_of(domain).items() if stamp != before[name]}
    assert changed == {"graph", "facts", "caution"}


def test_setting_the_caution(domain, editor, api):
    editor.post(f"{CHECKS}caution/", {"least_confidence": "0.8"})
    for bad in ("NaN", 7, "much"):
        assert "errorlist" in editor.post(f"{CHECKS}caution/", {"least_confidence": bad}).text
        assert api("put", "caution", {"least_confidence": bad}).status_code == 400
    assert Policy.of(domain).least_confidence == 0.8
    reset = api("put", "caution", {"least_confidence": None}).json()
    assert reset["least_confidence"] == reset["usual"]


def test_setting_dates_in_force(domain, editor, api):
    pk = domain.documents.create(name="规则.md").pk
    backwards = {"first_day": "2020-02-02", "last_day": "2020-02-01"}
    assert "cannot be before" in editor.post(f"{CHECKS}dates/{pk}/", backwards).text
    assert api("put", f"documents/{pk}/dates", backwards).json()["field"] == "last_day"
    saved = editor.post(f"{CHECKS}dates/{pk}/", {"last_day": "2020-02-01"}, follow=True)
    assert "No longer in force" in saved.text
    assert api("get", f"documents/{pk}/dates").json() == backwards | {"first_day": None}
    api("put", f"documents/{pk}/dates", {"first_day": None, "last_day": None})
    assert not Term.objects.exists()
