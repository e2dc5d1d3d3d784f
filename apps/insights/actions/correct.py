"""From a logged exchange to a published answer, in one step."""

from apps.accounts.models import Visitor
from apps.bank.actions.edit import Change
from apps.bank.actions.record import changing
from apps.bank.actions.resolve import answer_topic, attach_topic
from apps.bank.inbox import missed
from apps.bank.models import Entry, Miss
from apps.bank.wording import clean_answer, clean_question, key_of
from apps.chat.models import Exchange
from apps.domains.models import Domain


def whole_question(exchange: Exchange) -> str:
    return str(exchange.reply.get("understood") or exchange.question)


def entry_asking(domain: Domain, question: str) -> Entry | None:
    return domain.entries.published().filter(key=key_of(question, domain.language)).first()


def correct(exchange: Exchange, question: str, answer: str, seen: int, by: Visitor) -> Entry:
    """Edits the entry with this very question, if `seen` is its revision, or else adds one.

    An entry that only answered to it as another wording keeps its answer and loses the wording.
    """
    domain, question, answer = exchange.domain, clean_question(question), clean_answer(answer)
    with changing(domain):
        topic = domain.topics.create(question=question)
        if missed(domain).filter(pk=exchange.pk).exists():
            Miss.objects.update_or_create(exchange=exchange, defaults={"topic": topic})
        Miss.objects.filter(
            topic__domain=domain, topic__is_open=True, exchange__question=question
        ).update(topic=topic)
        if entry := entry_asking(domain, question):
            return attach_topic(topic, entry.pk, seen, Change(answer=answer), by)
        return answer_topic(topic, Change(question, answer), by)
