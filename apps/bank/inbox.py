"""Questions that got no answer or a thumb down, as an editor sees them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet

from apps.bank.models import Entry, Topic
from apps.bank.wording import key_of
from apps.chat.models import Exchange
from apps.domains.models import Domain
from wenqu.answering.reply import Outcome

SHOWN_WORDINGS = 30


@dataclass(frozen=True)
class Group:
    topic: Topic
    # How often each was asked, the commonest first.
    wordings: list[tuple[str, int]]
    count: int
    thumbs_down: int
    # The latest answer that got a thumb down.
    disliked: str
    # The published entry that already has this question.
    entry: Entry | None


def missed(domain: Domain) -> QuerySet[Exchange]:
    return domain.exchanges.filter(Q(outcome=Outcome.DECLINED) | Q(rating=Exchange.Rating.DOWN))


def unsorted(domain: Domain) -> QuerySet[Exchange]:
    return missed(domain).filter(miss=None)


def open_topics(domain: Domain) -> QuerySet[Topic]:
    """The most asked first. A thumb that was turned up again no longer counts."""
    topics = domain.topics.filter(is_open=True, misses__exchange__in=missed(domain))
    counted = topics.annotate(count=Count("misses"), last=Max("misses__exchange__created_at"))
    return counted.order_by("-count", "-last")


def groups_of(domain: Domain, topics: Sequence[Topic]) -> list[Group]:
    asked = defaultdict(list)
    exchanges = missed(domain).filter(miss__topic__in=topics).order_by("created_at")
    for topic, *row in exchanges.values_list("miss__topic", "question", "rating", "reply__answer"):
        asked[topic].append(row)
    keys = {topic: key_of(topic.question, domain.language) for topic in topics}
    served = {e.key: e for e in domain.entries.published().filter(key__in=keys.values())}
    return [_group(topic, asked[topic.pk], served.get(keys[topic])) for topic in topics]


def _group(topic: Topic, rows: list[list[str]], entry: Entry | None) -> Group:
    wordings = Counter(question for question, _, _ in rows).most_common(SHOWN_WORDINGS)
    disliked = [answer for _, rating, answer in rows if rating == Exchange.Rating.DOWN]
    return Group(topic, wordings, len(rows), len(disliked), disliked[-1] if disliked else "", entry)
