import pytest
from django.test import Client

from apps.riddles.models import Riddle, Round
from wenqu.riddles import load_solver, riddle_languages
from wenqu.runtime.cache import prepared


@pytest.fixture(scope="session", autouse=True)
def _solvers_fetched():
    """A page would leave that to the worker."""
    for code in riddle_languages():
        for spec in load_solver(code).specs:
            prepared(spec)


@pytest.fixture
def add_riddle(db):
    def add(domain, text="没有轮子，却能带你走遍世界", answer="书本", **fields):
        fields = {"status": "published", "origin": "editor", "category": "用品"} | fields
        riddle = Riddle(domain=domain, text=text, answer=answer, **fields).settle()
        riddle.save()
        return riddle

    return add


class Game:
    """A round as its player meets it. The key is read from the database."""

    def __init__(self, client, response):
        self.client, self.url = client, response.url
        self.round = Round.objects.get(pk=self.url.split("/")[-2])

    def turn(self, number=1):
        return self.round.turns.get(number=number)

    def page(self, number=1):
        return self.client.get(f"{self.url}{number}/", follow=True)

    def send(self, number=1, **data):
        return self.client.post(f"{self.url}{number}/", data, follow=True)

    def solve(self, number=1):
        return self.send(number, guess=self.turn(number).riddle.answer)

    def score(self):
        self.round.refresh_from_db()
        return self.round.score


@pytest.fixture
def start(db):
    def begin(client=None, at="/riddles/start/", mode="choose", **data):
        client = client or Client()
        return Game(client, client.post(at, {"mode": mode, **data}))

    return begin


@pytest.fixture
def only(anonymous):
    """Leaves none of the shipped riddles, so that a test's own are dealt."""
    anonymous.get("/riddles/")
    Riddle.objects.filter(origin="shipped").delete()
