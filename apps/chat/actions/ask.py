import logging
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.serving import open_bank
from apps.chat.models import Exchange, digest_of
from apps.documents.indexing import open_library
from apps.domains.models import Domain
from apps.graph.serving import open_graph
from apps.insights.models import Policy
from apps.jobs.outages import NO_SEARCH, TRY_LATER
from apps.knowledge.serving import open_knowledge
from wenqu.answering.question import MAX_QUESTION_LENGTH, BadQuestion, check_question
from wenqu.answering.reply import Outcome, Part, Reply
from wenqu.search.index import SearchUnavailable
from wenqu.text.masking import mask

logger = logging.getLogger(__name__)

# After this long, a question no longer follows on from the last.
MEMORY = timedelta(minutes=30)


@dataclass(frozen=True)
class Turn:
    """What the asker sees: unlike the logged exchange, nothing in it is masked."""

    question: str
    reply: Reply
    conversation: str
    exchange_id: uuid.UUID

    def as_json(self) -> dict[str, Any]:
        ids = {"conversation": self.conversation, "exchange": str(self.exchange_id)}
        return self.reply.as_json() | ids


def new_conversation() -> str:
    return uuid.uuid4().hex


def ask(
    domain: Domain,
    text: str,
    channel: Exchange.Channel,
    conversation: str = "",
    user: Visitor | None = None,
    previous: str | None = None,
) -> Turn:
    """Answer and log. Raises `ValidationError` for what is not a question.

    A client that keeps its own history gives the `previous` question; otherwise the log does.
    """
    question = _checked(text)
    if previous is None:
        previous = _last_question(domain, conversation) if conversation else ""
    conversation = conversation or new_conversation()
    started = time.perf_counter()
    least = Policy.of(domain).least_confidence
    reply = reply_to(domain, question, previous, least)
    exchange = Exchange(
        domain=domain,
        user_id=user.pk if user else None,
        conversation_digest=digest_of(conversation),
        channel=channel,
        question=mask(question, domain.language),
        outcome=reply.outcome.value,
        origin=reply.trace.origin,
        reply=_masked(reply.as_json(), domain.language),
        trace=_masked(asdict(reply.trace), domain.language)
        | {"entry": reply.entry, "least": least},
        confidence=reply.confidence,
        milliseconds=round(1000 * (time.perf_counter() - started)),
    )
    with _not_waiting_for_the_disk():
        exchange.save(force_insert=True)
    return Turn(question, reply, conversation, exchange.pk)


@contextmanager
def _not_waiting_for_the_disk() -> Iterator[None]:
    """A power cut may lose the last lines of the log. Edits are still written through."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute("PRAGMA synchronous=FULL")


def _checked(text: str) -> str:
    # No database stores half a surrogate pair, and Postgres stores no NUL.
    storable = text.encode(errors="replace").decode().replace("\0", "")
    try:
        return check_question(storable)
    except BadQuestion as error:
        reasons = {
            "empty": _("Please type a question."),
            "too_long": _("A question can have at most %(limit)s characters.")
            % {"limit": MAX_QUESTION_LENGTH},
            "no_words": _("Please ask the question in words."),
        }
        raise ValidationError(reasons[error.code], code=error.code) from error


def _last_question(domain: Domain, conversation: str) -> str:
    last = (
        Exchange.objects.filter(conversation_digest=digest_of(conversation))
        .filter(domain=domain, created_at__gt=timezone.now() - MEMORY)
        .exclude(outcome__in=[Outcome.SMALLTALK, Outcome.UNAVAILABLE])
        .order_by("created_at")
        .last()
    )
    return str(last.reply.get("understood") or last.question) if last else ""


def reply_to(domain: Domain, question: str, previous: str, least: float | None) -> Reply:
    """Logs nothing. Below the confidence `least` it declines; with none, the pack decides."""
    from wenqu.answering.bot import load_bot
    from wenqu.runtime.cache import ModelUnavailable

    try:
        library = open_library(domain)
        bank, graph = open_bank(domain, library), open_graph(domain)
        bot, knowledge = load_bot(domain.language, least), open_knowledge(domain)
        return bot.answer(question, library, bank, graph, knowledge, previous)
    except (ModelUnavailable, OSError) as error:
        logger.error("Cannot answer in %s: %s", domain.slug, error)
        apology = _("The service cannot answer just now. Please try again later.")
        if isinstance(error, SearchUnavailable):
            apology = f"{_(NO_SEARCH)} {_(TRY_LATER)}"
        return Reply(Outcome.UNAVAILABLE, (Part(apology, "vocabulary"),))


def _masked(value: Any, language: str) -> Any:
    match value:
        case str():
            return mask(value, language)
        case list() | tuple():
            return [_masked(item, language) for item in value]
        case dict():
            return {key: _masked(item, language) for key, item in value.items()}
    return value
