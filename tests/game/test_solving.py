import io
import json

import pytest
from django.core.management import CommandError, call_command
from rest_framework.throttling import AnonRateThrottle

URL = "/api/v1/riddles/solve"
PLAIN = {"riddle": "日月并肩走", "hint": "打一字", "choices": ["河", "明", "草", "跑", "钟"]}


def post(client, data):
    return client.post(URL, data, "application/json")


def test_the_api_chooses_and_shows_its_evidence(anonymous):
    reply = post(anonymous, PLAIN).json()
    assert (reply["choice"], reply["answer"]) == (1, "明")
    assert any(found["target"] == "明" for found in reply["candidates"][0]["evidence"])
    assert URL in anonymous.get("/api/v1/schema").json()["paths"]


def test_the_api_guesses_without_choices(anonymous):
    reply = post(anonymous, PLAIN | {"choices": None}).json()
    assert reply["choice"] is None
    assert [len(candidate["answer"]) for candidate in reply["candidates"]] == [1] * 5


@pytest.mark.parametrize(
    "bad",
    [{"riddle": "谜" * 201}, {"riddle": "\u200b"}, {"choices": ["明", ""]}, {"choices": "明"}],
    ids=["long", "invisible", "blank choice", "no list"],
)
def test_the_api_refuses_bad_input(anonymous, bad):
    response = post(anonymous, PLAIN | bad)
    assert (response.status_code, response.json()["field"]) == (400, *bad)


def test_the_api_is_rate_limited(anonymous, monkeypatch):
    monkeypatch.setattr(AnonRateThrottle, "THROTTLE_RATES", {"anon": "1/minute"})
    assert [post(anonymous, PLAIN).status_code for _ in range(2)] == [200, 429]


def test_the_command_keeps_every_lines_place(db, monkeypatch):
    rows = [
        PLAIN | {"id": "a"},
        [],
        {"id": 3, "choices": ["明"]},
        {"id": 4, "riddle": "日月并肩走"},
    ]
    lines = "\n\n".join(map(json.dumps, rows)).encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
    output = io.StringIO()
    with pytest.raises(CommandError, match="could not be read: 2"):
        call_command("solve_riddles", stdout=output)
    first, second, third, fourth = map(json.loads, output.getvalue().splitlines())
    assert first == {"id": "a", "choice": 1}
    assert "JSON object" in second["error"]
    assert (third["id"], third["error"]) == (3, "riddle: This field is required.")
    assert fourth["answer"]
