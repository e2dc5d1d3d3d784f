"""Puts each missed question with those that ask the same, once."""

import time

from django.db import transaction
from django.db.models import Count

from apps.bank.inbox import open_topics, unsorted
from apps.bank.models import Miss, Topic
from apps.domains.models import Domain

# A page waits for one step, and asks for another while questions remain.
STEP_SECONDS = 1.5
STEP_QUESTIONS = 200
# A new question is compared with this many of the most asked groups.
RIVALS = 1000


def sort_inbox(domain: Domain) -> None:
    """The commonest wording goes first, and so names its group."""
    from wenqu.questions.grouping import find_same

    domain.topics.filter(misses=None).delete()
    waiting = unsorted(domain).values_list("question").annotate(count=Count("pk"))
    questions = [
        question for question, _ in waiting.order_by("-count", "question")[:STEP_QUESTIONS]
    ]
    names = [topic.question for topic in open_topics(domain)[:RIVALS]] if questions else []
    deadline = time.monotonic() + STEP_SECONDS
    for question in questions:
        topic = domain.topics.filter(is_open=True, misses__exchange__question=question).first()
        name = topic.question if topic else find_same(question, names, domain.language)
        if name is None:
            names.append(question)
        _file(domain, question, name or question)
        if time.monotonic() > deadline:
            return


@transaction.atomic
def _file(domain: Domain, question: str, name: str) -> None:
    domain.lock()
    topic, _ = Topic.objects.get_or_create(domain=domain, question=name, is_open=True)
    ids = unsorted(domain).filter(question=question).values_list("pk", flat=True)
    Miss.objects.bulk_create([Miss(exchange_id=pk, topic=topic) for pk in ids])
