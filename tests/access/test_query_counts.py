"""Every page, list and download takes as many queries with many rows as with one."""

from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import User
from apps.audit.models import Event
from apps.bank.actions import edit
from apps.bank.models import Miss
from apps.documents.models import Passage
from apps.domains.models import Domain
from apps.graph.actions.triples import save_triples
from apps.insights.models import Result
from apps.riddles.models import Player, Round
from apps.riddles.players import COOKIE, remembering
from tests.access.routes import routes
from tests.access.world import add_game, furnish
from wenqu.graph.triple import Triple

FIRST, MORE = "渡口", ["码头", "灯塔", "船坞"]
# It is made from the code, slowly, and reads no row.
LEFT_OUT = {"api-schema"}


def add_rows(domain, admin, player, text):
    user = User.objects.create_user(text)
    domain.memberships.create(user=user, role="editor")
    Domain.objects.create(name=text, slug=text).memberships.create(user=user, role="editor")
    Event.objects.create(kind=Event.Kind.DOWNLOAD, actor=text, subject=text)
    for place in (None, domain):
        add_game(place, Player.objects.create(nickname=text), f"{text}的对手")
    games = {place: add_game(place, player, text) for place in (None, domain)}
    return furnish(domain, admin, text), games


def add_children(domain, admin, ids, games, newer, number):
    """To the rows that the addresses name: passages, revisions, misses, results and turns."""
    text, first = f"第{number}处", Passage.objects.get(pk=ids["passages"])
    passage = first.version.passages.create(position=number, text=text, clause=text)
    domain.entries.filter(pk=newer["entries"]).update(passage=passage, evidence=text)
    edit.edit(domain, ids["entries"], number, edit.Change(answer=text), admin)
    domain.documents.filter(pk=newer["documents"]).update(superseded_by=ids["documents"])
    asked = domain.exchanges.get(pk=ids["logs"])
    asked.pk = None
    asked.save()
    Miss.objects.create(exchange=asked, topic_id=ids["inbox"])
    domain.jobs.get(pk=ids["jobs"]).left_out_rows.create(place=text, reason="No answer.")
    save_triples(domain, [Triple(FIRST, FIRST, text), Triple(text, text, FIRST)])
    domain.aliases.create(entity=FIRST, name=text)
    result = Result.objects.get(trial=newer["check-runs"])
    result.pk, result.trial_id = None, ids["check-runs"]
    result.save()
    for played in Round.objects.filter(pk__in=[game["rounds"] for game in games.values()]):
        riddle = add_game(played.domain, played.player, text)["manage"]
        played.turns.create(number=number + 1, riddle_id=riddle, choices=["书本"], is_right=True)


def queries_for(client, address):
    """On a second visit, since the first may fill a cache."""
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address)
            response.getvalue()
    return response.status_code, len(queries)


def test_more_rows_take_no_more_queries(domain, admin):
    player = Player.objects.create()
    admin.cookies[COOKIE] = remembering(player, HttpResponse()).cookies[COOKIE].value
    ids, games = add_rows(domain, admin.user, player, FIRST)
    addresses = [
        route.address(domain.slug, ids | games[domain if route.is_in_domain else None], FIRST)
        for route in routes()
        if "get" in route.methods and route.name not in LEFT_OUT
    ]
    counts = []
    # The first round has rows of every kind, so that no query is skipped for want of any.
    for number, text in enumerate(MORE, 1):
        newer, _ = add_rows(domain, admin.user, player, text)
        add_children(domain, admin.user, ids, games, newer, number)
        if text in (MORE[0], MORE[-1]):
            counts.append({address: queries_for(admin, address) for address in addresses})
    few, many = counts
    assert sum(status == 200 for status, _ in few.values()) > 100
    assert {a: (few[a], many[a]) for a in addresses if many[a] > few[a]} == {}
