import io
import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from playwright.sync_api import expect

from apps.graph.models import Triple
from apps.jobs.models import Job
from apps.riddles import language
from apps.riddles.models import Daily, Riddle, Shipment, Turn
from apps.riddles.shipped import shipped_riddles
from wenqu.graph.triple import Triple as Fact
from wenqu.packs import Pack
from wenqu.riddles import load_solver
from wenqu.riddles.making import triple_riddles
from wenqu.runtime.cache import cache_folder, fingerprint

EN = Pack("en")
PLAIN = {"riddle": "I purr and chase mice.", "choices": ["river", "cat", "spoon"], "language": "en"}
BRANCHES = [
    (name, relation, value)
    for number, name in enumerate(
        ["Alder Hall", "Birch Annex", "Cedar Room", "Elm Wing", "Oak Lab"]
    )
    for relation, value in [
        ("locatedIn", "Northtown"),
        ("Motto", f"Read {['on', 'more', 'well', 'aloud', 'daily'][number]}"),
        ("managed_by", "the council"),
    ]
]


@pytest.mark.parametrize(
    ("answer", "typed", "counts"),
    [
        ("alarm clock", " An Alarm-Clock! ", True),
        ("the tide", "tides", True),
        ("sunglasses", "a pair of sun glasses", True),
        ("butterfly", "butterflies", True),
        ("cookies", "cookie", True),
        ("knife", "knives", True),
        ("mouse", "mice", True),
        ("café", "cafe", True),
        ("a", "A", True),
        ("plane", "plan", False),
        ("bass", "bas", False),
        ("universe", "university", False),
        ("alarm clock", "clock", False),
        ("seal", "the", False),
    ],
)
def test_what_counts_as_the_answer(answer, typed, counts):
    assert language.accepts([answer], typed, EN) is counts


def test_the_shipped_riddles_are_whole_and_new_to_the_machine():
    riddles, solver = list(shipped_riddles(EN)), load_solver("en")
    assert len({r.answer for r in riddles if not solver.has_seen(r.text)}) == len(riddles) == 100
    for riddle in riddles:
        riddle.clean_fields(exclude=["domain", "author"])
        assert riddle.answer not in riddle.text.lower()


def test_english_riddles_arriving_bring_back_no_deleted_chinese_one(anonymous):
    anonymous.get("/riddles/")
    kept = Shipment.objects.first()
    Shipment.objects.exclude(pk=kept.pk).delete()
    Riddle.objects.all().delete()
    anonymous.get("/riddles/")
    assert len(set(Riddle.objects.values_list("language", flat=True))) == 1


def test_the_lobby_offers_the_pages_language_unless_told_otherwise(anonymous, domain, add_riddle):
    def offered(url, page):
        return anonymous.get(url, headers={"Accept-Language": page}).context["pack"].language

    assert [offered("/riddles/", page) for page in ("en", "zh-hans")] == ["en", "zh"]
    assert [offered(f"/riddles/?language={c}", "zh-hans") for c in ("en", "xx")] == ["en", "zh"]
    add_riddle(domain)
    assert offered("/d/library/riddles/", "en") == "zh"


@pytest.mark.parametrize("code", ["zh", "en"])
def test_a_round_and_its_choices_keep_to_one_language(start, code):
    turns = start(language=code).round.turns.all()
    assert {turn.riddle.language for turn in turns} == {code}
    assert {choice.isascii() for turn in turns for choice in turn.choices} == {code == "en"}


def test_each_language_has_its_riddle_of_the_day(start):
    english = start(at="/riddles/daily/", language="en")
    chinese = start(english.client, at="/riddles/daily/", language="zh")
    assert [game.turn().riddle.language for game in (english, chinese)] == ["en", "zh"]
    assert start(at="/riddles/daily/", language="en").turn().riddle == english.turn().riddle


def test_hints_tell_of_letters(start, only, add_riddle):
    add_riddle(None, "You hit me at dawn.", "an alarm clock", category="a device", language="en")
    game = start(mode="type", language="en")
    assert "a device" not in game.page().text
    for hint in ["category", "letters", "first_letter", "last_letter", "sound"]:
        page = game.send(hint=hint).text
    assert all(f"<b>{told}</b>" in page for told in ("Guess: a device", "5 + 5", "a…", "…k"))
    game.send(guess="Alarm clocks")
    assert game.score() == 40


@pytest.fixture
def unfetched(monkeypatch, tmp_path):
    """An empty model cache. Calling it puts the solver's model there."""
    name = fingerprint(load_solver("en").specs[0])
    ready = cache_folder() / name
    monkeypatch.setenv("WENQU_MODELS", str(tmp_path))
    return lambda: (tmp_path / name).symlink_to(ready)


def test_only_play_fetches_the_model_and_no_page_waits_for_it(start, anonymous, unfetched, work):
    assert "download the machine" in anonymous.get("/riddles/?language=en").text
    assert not Job.objects.exists()
    game = start(language="en")
    game.solve()
    assert "fetching its model" in game.client.get(f"{game.url}1/machine/").text
    assert "fetching its model" in anonymous.post("/riddles/stump/", {"text": "Who?"}).text
    reply = anonymous.post("/api/v1/riddles/solve", PLAIN, "application/json")
    assert (reply.status_code, reply["Retry-After"]) == (503, "60")
    unfetched()
    work()
    assert Job.objects.get().state == Job.State.DONE
    assert "The machine guessed" in game.client.get(f"{game.url}1/machine/").text


def test_a_failed_download_is_not_tried_again_at_once(start, unfetched):
    game = start(language="en")
    game.solve()
    Job.objects.update(state=Job.State.FAILED)
    assert "cannot play just now" in game.client.get(f"{game.url}1/machine/").text
    assert Job.objects.count() == 1


def test_the_api_and_the_command_solve_in_english(anonymous, monkeypatch):
    assert anonymous.post("/api/v1/riddles/solve", PLAIN, "application/json").json()["choice"] == 1
    line = json.dumps({"id": 7, "riddle": PLAIN["riddle"] * 20, "choices": PLAIN["choices"]})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line.encode())))
    output = io.StringIO()
    call_command("solve_riddles", language="en", stdout=output)
    assert json.loads(output.getvalue()) == {"id": 7, "choice": 1}


def test_a_sheet_may_mix_languages_and_survives_export(editor, domain):
    def load(content):
        sheet = SimpleUploadedFile("riddles.csv", content)
        return editor.post("/d/library/riddles/manage/import/", {"sheet": sheet}).context

    def held():
        return list(domain.riddles.order_by("pk").values_list("language", "category", "answer"))

    rows = [
        "Riddle,Answer,Language",
        f"{'I tick. ' * 40}(Hint: a device),clock,",
        "日月并肩走（打一字）,明,",
        "Write sun and moon as one.,明,English",
        "Je brille.,soleil,fr",
        f"{'长' * 201},长,",
    ]
    assert load("\n".join(rows).encode())["refused"] == 2
    expected = [("en", "a device", "clock"), ("zh", "字", "明"), ("en", "", "明")]
    assert held() == expected
    exported = b"".join(editor.get("/d/library/riddles/manage/export.csv").streaming_content)
    domain.riddles.all().delete()
    load(exported)
    assert held() == expected


def test_riddles_from_english_triples_read_as_sentences_and_give_no_name_away():
    triples = [Fact(*row) for row in [*BRANCHES, ("Elm Wing", "mascot", "an old elm")]]
    drafts = {draft.answer: draft for draft in triple_riddles(triples, EN, Random(1))}
    clues = drafts["Elm Wing"].text.split(". ")
    assert set(clues[:2]) == {"Look for me in Northtown", "I am managed by the council"}
    assert clues[2:] == ["I like to say “Read aloud”", "Who or what am I?"]
    assert len(drafts["Elm Wing"].distractors) == 4


def test_an_english_domain_drafts_english_riddles(editor, domain, work):
    domain.language = "en"
    domain.save()
    Triple.objects.bulk_create(
        Triple(domain=domain, subject=s, relation=r, object=o) for s, r, o in BRANCHES
    )
    assert "Parts of characters" not in editor.get("/d/library/riddles/manage/").text
    for source in ("characters", "triples"):
        editor.post("/d/library/riddles/manage/generate/", {"source": source})
    work()
    assert list(domain.riddles.values_list("language", flat=True)) == ["en"] * 5


@pytest.mark.django_db(transaction=True)
def test_upgrading_keeps_the_days_that_have_run():
    before = [("riddles", "0001_initial")]
    old = MigrationExecutor(connection).migrate(before).apps
    riddle = old.get_model("riddles", "Riddle").objects.create(text="日月并肩走", answer="明")
    old.get_model("riddles", "Daily").objects.create(
        day="2026-02-03", riddle=riddle, choices=["明"]
    )
    call_command("migrate", verbosity=0)
    daily = Daily.objects.get()
    assert (daily.language, daily.riddle.language, daily.choices) == ("zh", "zh", ["明"])


@pytest.mark.django_db(transaction=True)
def test_a_typed_riddle_on_a_phone(page, live_server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}/riddles/")
    page.get_by_label("Wordplay").check()
    page.get_by_label("Type the answer").check()
    page.get_by_role("button", name="Light the lanterns").click()
    expect(page.locator("#slip")).to_have_attribute("lang", "en")
    page.get_by_label("Your answer").fill(f"The {Turn.objects.get(number=1).riddle.answer}")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("You got it! +150")
    expect(page.locator("#machine")).to_contain_text("The machine guessed", timeout=120_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
