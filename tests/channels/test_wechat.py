"""Against a stand-in for the platform. No real account has been used."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.bank.actions import edit
from apps.channels.actions import configure
from apps.channels.models import WeChatMessage
from apps.channels.wechat import protocol, replies
from apps.chat.models import Exchange
from tests.channels import wechat_stand_in as wechat
from tests.channels.samples import CONTACT, HOURS_ANSWER, HOURS_QUESTION
from tests.channels.wechat_stand_in import URL, message, post, send, signed
from tests.samples import UNANSWERABLE


@pytest.fixture
def platform(transactional_db, domain, presence, entry, client, monkeypatch):
    """Patient, so that a slow machine fails no test."""
    monkeypatch.setattr(replies, "LIMIT_SECONDS", 600)
    configure(domain, {"wechat_enabled": True, "wechat_token": wechat.TOKEN})
    client.handler.enforce_csrf_checks = True
    return client


def test_only_what_is_freshly_signed_gets_in(platform, domain):
    echo = {"echostr": "<b>5837</b>"}
    response = platform.get(URL, signed() | echo)
    assert (response.text, response["Content-Type"]) == ("<b>5837</b>", "text/plain")
    for query in (echo, signed("another"), signed(age=600), signed() | {"signature": "签"}):
        assert platform.get(URL, query).status_code == 403
        assert post(platform, message(HOURS_QUESTION), query).status_code == 403
    for body in ("", "<xml>", "<xml><Content>问</Content></xml>"):
        assert post(platform, body).status_code == 400
    assert not Exchange.objects.exists()
    configure(domain, {"wechat_enabled": False})
    assert platform.get(URL, signed()).status_code == 404
    configure(domain, {"wechat_enabled": True})
    domain.is_public = False
    domain.save()
    assert platform.get(URL, signed()).status_code == 404


def test_each_kind_of_message(platform):
    assert send(platform, message(HOURS_QUESTION)) == f"{HOURS_ANSWER}\n\nSource: Published answer"
    assert send(platform, message(UNANSWERABLE)).endswith(CONTACT)
    assert "300 characters" in send(platform, message("长" * 301))
    assert send(platform, message(MsgType="event", Event="subscribe")) == "欢迎提问"
    assert post(platform, message(MsgType="event", Event="unsubscribe")).text == "success"
    assert "only read text" in send(platform, message(MsgType="image", MsgId=1))
    spoken = message(MsgType="voice", Recognition=HOURS_QUESTION, MsgId=2, follower="oOther")
    assert HOURS_ANSWER in send(platform, spoken)
    log = Exchange.objects.filter(channel="wechat")
    assert (log.count(), log.values("conversation_digest").distinct().count()) == (3, 2)


def test_a_number_picks_one_of_the_questions_offered(platform):
    send(platform, message("你好"))
    WeChatMessage.objects.update(choices=[UNANSWERABLE, HOURS_QUESTION])
    assert HOURS_ANSWER not in send(platform, message("2", follower="oOther"))
    assert HOURS_ANSWER in send(platform, message("2"))


def test_a_slow_answer_is_made_once_and_is_not_lost(platform, monkeypatch):
    go_on, ask = threading.Event(), replies.ask
    monkeypatch.setattr(replies, "ask", lambda *asked: go_on.wait(600) and ask(*asked))
    monkeypatch.setattr(replies, "LIMIT_SECONDS", 0.05)
    waits, wait_for = [], replies._wait_for

    def noting(row, is_last_chance):
        waits.append(is_last_chance)
        return wait_for(row, is_last_chance)

    monkeypatch.setattr(replies, "_wait_for", noting)
    body = message(HOURS_QUESTION)
    try:
        assert "still looking" in [send(platform, body) for _ in range(3)][-1]
    finally:
        go_on.set()
    assert waits == [False, False, True]
    monkeypatch.setattr(replies, "LIMIT_SECONDS", 600)
    assert HOURS_ANSWER in send(platform, message("？"))
    assert HOURS_ANSWER in send(platform, body)
    assert Exchange.objects.count() == 1
    assert HOURS_ANSWER not in send(platform, message("？", follower="oOther"))


def test_safe_mode(platform, domain):
    configure(domain, {"wechat_app_id": wechat.APP_ID, "wechat_key": wechat.KEY})
    body, query = wechat.sealed(message(HOURS_QUESTION))
    assert HOURS_ANSWER in wechat.unsealed(post(platform, body, query).content)["Content"]
    assert post(platform, message(HOURS_QUESTION)).status_code == 403
    assert post(platform, wechat.sealed(message("别的"))[0], query).status_code == 403
    assert post(platform, *wechat.sealed(message("别的"), "wxAnother")).status_code == 400


def test_a_long_answer_keeps_its_source_and_stays_text(platform, domain, editor):
    answer = '<a href="https://example.org">]]>' + "很长的回答。" * 200
    edit.add(domain, edit.Change("馆规是什么？", answer, (), "published"), editor.user)
    text = send(platform, message("馆规是什么？"))
    assert text.startswith('＜a href="https://example.org">]]>很长')
    assert text.endswith("…\n(Shortened. Please read the source.)\n\nSource: Published answer")


def test_each_follower_has_an_allowance_and_is_soon_forgotten(platform, one_a_minute):
    got = [send(platform, message(HOURS_QUESTION, follower)) for follower in ("oA", "oB", "oA")]
    assert ["wait a moment" in text for text in got] == [False, False, True]
    WeChatMessage.objects.filter(reply=got[2]).update(
        created_at=timezone.now() - timedelta(hours=1)
    )
    replies.forget_old_messages()
    assert WeChatMessage.objects.count() == 2


@settings(max_examples=50)
@given(st.text(), st.integers(1, 900))
def test_any_text_makes_a_reply_that_the_platform_can_read(text, times):
    reply = protocol.text_reply({"FromUserName": "a", "ToUserName": "b"}, f"答{text}" * times)
    assert len(wechat.fields_of(reply)["Content"].encode()) <= 2048
    safe = protocol.SafeMode(wechat.KEY, wechat.APP_ID)
    assert safe.decrypt(safe.encrypt(reply)) == reply


def test_an_english_domain_speaks_english_on_a_chinese_site(platform, domain, settings):
    settings.LANGUAGE_CODE = "zh-hans"
    picture, too_long = message(MsgType="image", MsgId=1), message("x" * 301)
    assert not send(platform, picture).isascii()
    domain.language = "en"
    domain.save()
    assert "only read text" in send(platform, picture)
    assert "300 characters" in send(platform, too_long)
