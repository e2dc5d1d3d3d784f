"""What to say to a message, within the platform's time limit.

WeChat waits five seconds, then hangs up and delivers the message again, three times in all.
So a question is answered once, off the request's thread, and each delivery waits for that answer.
"""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from django.core.exceptions import ValidationError
from django.db import connections
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from apps.channels.language import speaking_to
from apps.channels.models import Presence, WeChatMessage
from apps.channels.plain_text import afterwords, as_text, substance
from apps.channels.wechat.protocol import MOST_BYTES, Fields, inert, shortened
from apps.chat.actions.ask import MEMORY, ask
from apps.chat.models import Exchange, digest_of
from apps.chat.throttle import seconds_to_wait
from wenqu.answering.reply import Reply

LIMIT_SECONDS = 5.0
DELIVERIES = 3
POLL_SECONDS = 0.05
# What a follower sends to collect an answer that came too late.
COLLECT = ("?", "？")

_answering = ThreadPoolExecutor(4, "wechat")


def reply_to(presence: Presence, message: Fields) -> str:
    """Empty if the message calls for no reply."""
    text = (message.get("Content") or message.get("Recognition") or "").strip()
    with speaking_to(presence.domain, text):
        if message["MsgType"] == "event":
            return presence.welcome if message.get("Event") == "subscribe" else ""
        if not text:
            return _("I can only read text. Please type your question.")
        return _reply_to_text(presence, message, text)


def _reply_to_text(presence: Presence, message: Fields, text: str) -> str:
    # Nobody without the site's secret can work out a follower's conversation.
    conversation = salted_hmac("wechat", message["FromUserName"], algorithm="sha256").hexdigest()
    own = presence.domain.wechat_messages.filter(follower=digest_of(conversation))
    last = own.filter(created_at__gt=timezone.now() - MEMORY).order_by("pk").last()
    if last and text in COLLECT:
        return _wait_for(last, is_last_chance=True)
    row, is_new = presence.domain.wechat_messages.get_or_create(
        follower=digest_of(conversation),
        key=digest_of(message.get("MsgId") or message["CreateTime"]),
    )
    own.filter(pk=row.pk).update(deliveries=F("deliveries") + 1)
    if is_new:
        numbered = {str(n): choice for n, choice in enumerate(last.choices if last else (), 1)}
        answer = _answering.submit(_answer, presence, row, numbered.get(text, text), conversation)
        # A callback that raises is logged.
        answer.add_done_callback(Future.result)
    return _wait_for(row, is_last_chance=row.deliveries + 1 >= DELIVERIES)


def forget_old_messages() -> None:
    WeChatMessage.objects.filter(created_at__lt=timezone.now() - MEMORY).delete()


def _wait_for(row: WeChatMessage, is_last_chance: bool) -> str:
    """Any reply ends the retries, so an earlier delivery waits until the platform has hung up."""
    deadline = time.monotonic() + LIMIT_SECONDS * (0.8 if is_last_chance else 1.1)
    stored = WeChatMessage.objects.filter(pk=row.pk).values_list("reply", flat=True)
    while not (reply := stored.first()) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return reply or _("I am still looking. In a moment, send “?” for the answer.")


def _answer(presence: Presence, row: WeChatMessage, question: str, conversation: str) -> None:
    with speaking_to(presence.domain, question):
        row.reply = _("The service cannot answer just now. Please try again later.")
        try:
            if seconds_to_wait(row.follower):
                row.reply = _("That is a lot of questions at once. Please wait a moment.")
            else:
                reply = ask(presence.domain, question, Exchange.Channel.WECHAT, conversation).reply
                row.reply, row.choices = _fitted(reply, presence.hand_over), list(reply.suggestions)
        except ValidationError as error:
            row.reply = error.messages[0]
        finally:
            WeChatMessage.objects.filter(pk=row.pk).update(reply=row.reply, choices=row.choices)
            connections.close_all()


def _fitted(reply: Reply, hand_over: str) -> str:
    """A long answer or its notes are cut, and it says so, before its source is."""
    text = inert(as_text(reply, hand_over))
    if len(text.encode()) <= MOST_BYTES:
        return text
    ending = _("(Shortened. Please read the source.)")
    ending = f"\n{ending}\n\n{afterwords(reply, hand_over)}"
    room = max(MOST_BYTES - len(inert(ending).encode()), MOST_BYTES // 2)
    return shortened(inert(substance(reply)), room) + ending
