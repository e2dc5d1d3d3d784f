from uuid import UUID

from django.http import Http404

from apps.chat.models import Exchange, digest_of
from apps.domains.models import Domain
from apps.insights.actions.count import count_again


def rate(domain: Domain, exchange_id: UUID, conversation: str, rating: Exchange.Rating) -> None:
    """Only the asker knows the conversation's id; for anyone else the exchange does not exist."""
    own = domain.exchanges.filter(pk=exchange_id, conversation_digest=digest_of(conversation))
    if not own.update(rating=rating):
        raise Http404
    count_again(domain, own.values_list("created_at", flat=True))
