import logging
import time
import uuid
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.serving import open_bank
from apps.chat.models import Exchange, digest_of
from apps.documents.indexing import catch_up
from apps.documents.library import DomainLibrary
from apps.domains.models import Domain
from apps.graph.serving import open_graph
from wenqu.answering.question import MAX_QUESTION_LENGTH, BadQuestion, check_question
from wenqu.answering.reply import Outcome, Part, Reply
from wenqu.text.masking import mask

logger = logging.getLogger(__name__)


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
) -> Turn:
    """Answer and log. Raises `ValidationError` for what is not a question."""
    question = _checked(text)
    conversation = conversation or new_conversation()
    started = time.perf_counter()
    reply = _answer(domain, question)
    exchange = Exchange.objects.create(
        domain=domain,
        user_id=user.pk if user else None,
        conversation_digest=digest_of(conversation),
        channel=channel,
        question=mask(question, domain.language),
        outcome=reply.outcome.value,
        reply=_masked(reply.as_json(), domain.language),
        confidence=reply.confidence,
        milliseconds=round(1000 * (time.perf_counter() - started)),
    )
    return Turn(question, reply, conversation, exchange.pk)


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


def _answer(domain: Domain, question: str) -> Reply:
    from wenqu.answering.bot import load_bot
    from wenqu.runtime.cache import ModelUnavailable

    try:
        catch_up(domain)
        library = DomainLibrary(domain)
        bank, graph = open_bank(domain, library), open_graph(domain)
        return load_bot(domain.language).answer(question, library, bank, graph)
    except (ModelUnavailable, OSError) as error:
        logger.error("Cannot answer in %s: %s", domain.slug, error)
        apology = _("The service cannot answer just now. Please try again later.")
        return Reply(Outcome.UNAVAILABLE, (Part(apology, "vocabulary"),))


def _masked(value: Any, language: str) -> Any:
    match value:
        case str():
            return mask(value, language)
        case list():
            return [_masked(item, language) for item in value]
        case dict():
            return {key: _masked(item, language) for key, item in value.items()}
    return value
