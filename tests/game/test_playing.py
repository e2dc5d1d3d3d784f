from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.throttling import AnonRateThrottle

from apps.riddles.actions import play
from apps.riddles.actions.deal import start_round
from apps.riddles.actions.forget import forget_abandoned
from apps.riddles.models import Daily, Player, Riddle, Round, Turn
from wenqu.packs import Pack
from wenqu.riddles import load_solver


def test_a_new_site_deals_ten_riddles_with_five_choices_each(start):
    turns = list(start().round.turns.order_by("number"))
    assert len({turn.riddle.answer for turn in turns}) == 10
    assert all(len(set(t.choices)) == 5 and t.riddle.answer in t.choices for t in turns)
    difficulties = [turn.riddle.difficulty for turn in turns]
    assert difficulties == sorted(difficulties)


@pytest.mark.parametrize("topic", ["character", "idiom", "demo-civil-engineering"])
def test_a_topic_narrows_the_round(start, topic):
    assert {t.riddle.theme or t.riddle.kind for t in start(topic=topic).round.turns.all()} == {
        topic
    }


def test_the_answer_stays_on_the_server_until_the_guess(start, only, add_riddle):
    add_riddle(None, explanation="读万卷", variants=["图书"])
    game = start(mode="type")
    before = game.page().text + game.send(hint="length").text + game.send(guess=" ").text
    assert not any(secret in before for secret in ("书本", "图书", "读万卷", "用品"))
    assert game.client.get(f"{game.url}1/machine/").status_code == 404
    assert "读万卷" in game.send(guess="飞机").text
    assert game.score() == 0


@pytest.mark.parametrize("typed", ["書本", "shū běn", "SHU1BEN3", "图书", " 书本。"])
def test_other_spellings_count(start, only, add_riddle, typed):
    add_riddle(None, variants=["图书"])
    game = start(mode="type")
    game.send(guess=typed)
    assert game.score() == 150


def test_hints_are_paid_for_once_and_only_before_the_guess(start, only, add_riddle):
    add_riddle(None, answer="河马", category="动物")
    game = start(mode="type")
    for hint in ["category", "category", "component", "sound", "nonsense"]:
        game.send(hint=hint)
    page = game.page().text
    assert all(f"<b>{told}</b>" in page for told in ("打一动物", "氵", "h…"))
    game.solve()
    game.send(hint="length")
    assert (game.score(), game.turn().hints) == (60, ["category", "component", "sound"])


def test_only_the_first_guess_counts(start):
    game = start()
    game.solve()
    game.solve()
    game.send(2, **{"pass": "1"})
    game.solve(2)
    assert game.score() == 100
    assert game.turn().riddle.plays == 1


@pytest.mark.django_db(transaction=True)
def test_guesses_at_the_same_moment_score_once(start):
    game = start()
    copies = [game.turn() for _ in range(4)]

    def send(turn):
        play.guess(turn, turn.riddle.answer)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, copies))
    assert game.score() == 100


def test_a_guess_that_is_no_choice_loses_nothing(start):
    game = start()
    assert "Pick one of the choices" in game.send(guess="nonsense").text
    assert game.turn().is_open


def test_a_round_is_its_players_alone_and_is_played_in_order(start):
    game, other = start(), start()
    assert other.client.get(game.url).status_code == 404
    assert Client().post(f"{game.url}1/", {"pass": "1"}).status_code == 404
    assert game.solve(3).redirect_chain[-1][0] == f"{game.url}1/"
    assert game.turn(3).is_open


def test_the_machine_picks_what_the_solver_picks_whatever_the_key_says(start, only, add_riddle):
    wrong = ["朋", "明", "林", "品"]
    add_riddle(None, "日月并肩走", "休", category="字", distractors=wrong)
    game = start()
    game.solve()
    page = game.client.get(f"{game.url}1/machine/").text
    turn = game.turn()
    expected = load_solver("zh").choose("日月并肩走", "打一字", turn.choices).best.answer
    assert turn.machine["answer"] == expected != "休"
    assert turn.machine_points == 0
    assert f">{expected}</b>" in page


def test_a_riddle_that_the_machine_trained_on_is_not_dealt(start, only, add_riddle):
    classics = [
        "一口咬掉牛尾巴",
        "千条线，万条线，掉到水里看不见",
        "麻屋子，红帐子，里面住个白胖子",
        "白玉无瑕",
    ]
    seen = next(filter(load_solver("zh").has_seen, classics))
    add_riddle(None, seen, "告")
    fresh = add_riddle(None)
    assert [turn.riddle for turn in start().round.turns.all()] == [fresh]


def test_difficulty_follows_how_players_do(start, only, add_riddle):
    riddle = add_riddle(None)
    winner = start(mode="type")
    winner.solve()
    riddle.refresh_from_db()
    after_a_win = riddle.difficulty
    start(winner.client, mode="type").solve()
    loser = start(mode="type")
    loser.send(guess="飞机")
    riddle.refresh_from_db()
    assert after_a_win < min(0, riddle.difficulty)
    assert (riddle.plays, riddle.solved) == (2, 1)
    assert Player.objects.get(rounds=loser.round).skill < 0


def test_a_strong_player_is_dealt_harder_riddles(only, add_riddle):
    for n in range(40):
        add_riddle(None, f"谜面{n}", f"谜底{n}", difficulty=9 if n % 2 else -9)
    for skill in (9, -9):
        dealt = start_round(Player.objects.create(skill=skill), None, Pack("zh"), "type")
        assert {turn.riddle.difficulty for turn in dealt.turns.all()} == {skill}


def test_the_daily_riddle_is_shared_played_once_and_builds_a_streak(start):
    game, other = start(at="/riddles/daily/"), start(at="/riddles/daily/")
    assert (game.turn().riddle, game.turn().choices) == (other.turn().riddle, other.turn().choices)
    yesterday = timezone.localdate() - timedelta(days=1)
    Player.objects.filter(rounds=game.round).update(streak=3, solved_on=yesterday)
    Player.objects.filter(rounds=other.round).update(streak=3, solved_on=yesterday - timedelta(1))
    game.solve()
    other.solve()
    again = start(game.client, at="/riddles/daily/")
    again.solve()
    assert again.round == game.round
    assert [Player.objects.get(rounds=g.round).streak for g in (game, other)] == [4, 1]


def test_the_daily_riddle_does_not_recur_and_is_replaced_if_withdrawn(start, only, add_riddle):
    old, new = add_riddle(None), add_riddle(None, "另一条", "别的")
    Daily.objects.create(day=timezone.localdate() - timedelta(1), riddle=old, choices=[])
    game = start(at="/riddles/daily/")
    assert game.turn().riddle == new
    Riddle.objects.filter(pk=new.pk).update(status="rejected")
    assert start(game.client, at="/riddles/daily/").turn().riddle == old


def test_a_finished_round_reaches_the_board_under_a_nickname(start, only, add_riddle, admin):
    add_riddle(None)
    game = start(mode="type")
    game.solve()
    assert "Nobody yet" in game.client.get("/riddles/board/").text
    page = game.client.post("/riddles/board/nickname/", {"nickname": "<b>阿\u202e灯"}, follow=True)
    assert "<bdi>&lt;b&gt;阿灯</bdi>" in page.text
    assert "<b>150</b>" in page.text
    strike = f"/riddles/board/{game.round.player_id}/strike/"
    game.client.post(strike)
    assert Player.objects.get().nickname
    assert "阿灯" not in admin.post(strike, follow=True).text


def test_a_members_only_domain_leaks_nothing(start, only, add_riddle, private_domain, reader):
    add_riddle(private_domain, "机密谜面", "机密", distractors=["内部"])
    add_riddle(None)
    inside = start(reader, at="/d/staff/riddles/start/")
    assert inside.round.turns.filter(riddle__domain=private_domain).exists()
    assert reader.get(inside.url.removeprefix("/d/staff")).status_code == 404
    for game in (start(), start(reader), start(at="/riddles/daily/")):
        assert [(t.riddle.answer, t.choices) for t in game.round.turns.all()] == [
            ("书本", ["书本"])
        ]


def test_a_domain_that_closes_takes_its_riddles_out_of_rounds(start, only, add_riddle, domain):
    add_riddle(domain, "曾经公开", "旧事")
    game = start(mode="type")
    assert "曾经公开" in game.page().text
    domain.is_public = False
    domain.save()
    assert "曾经公开" not in game.page().text


def test_starting_rounds_is_rate_limited(anonymous, monkeypatch):
    monkeypatch.setattr(AnonRateThrottle, "THROTTLE_RATES", {"anon": "1/minute"})
    pages = [anonymous.post("/riddles/start/", {"mode": "type"}, follow=True) for _ in range(2)]
    assert "Wait a minute" in pages[1].text
    assert Round.objects.count() == 1


def test_the_result_takes_as_many_queries_however_long_the_round(start):
    game, counts = start(), []
    game.round.turns.update(is_right=False, machine={"answer": "x"})
    for keep in (10, 2):
        Turn.objects.filter(number__gt=keep).delete()
        with CaptureQueriesContext(connection) as queries:
            assert f"You solved 0 of {keep}" in game.client.get(game.url).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_rounds_that_were_left_long_ago_are_forgotten(start, only, add_riddle):
    add_riddle(None)
    finished, _left = start(), start()
    finished.solve()
    Round.objects.update(started_at=timezone.now() - timedelta(days=31))
    recent = start()
    forget_abandoned()
    assert set(Round.objects.all()) == {finished.round, recent.round}
    assert Player.objects.count() == 2
