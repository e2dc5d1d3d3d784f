from datetime import timedelta
from functools import cache

import pytest
from django.utils import timezone

from apps.chat.models import Exchange, digest_of
from tests.channels.schema import CheckedClient


@pytest.fixture
def log(domain):
    """Writes a row of the log, with no model run."""

    def write(question="借期多久？", answer="三十日。", days_ago=0, to=domain, by="one", **fields):
        outcome = fields.pop("outcome", "answered")
        cited = [
            {"document": fields.pop("cites", "借阅规则.md"), "clause": "第三条", "text": answer}
        ]
        reply = {"answer": answer, "answered": outcome == "answered", "short_answer": answer[:-1]}
        reply |= {"citations": cited if outcome == "answered" else []} | fields.pop("reply", {})
        usual = {"channel": "page", "origin": "documents", "confidence": 0.8, "milliseconds": 300}
        exchange = Exchange.objects.create(
            domain=to,
            conversation_digest=digest_of(by),
            question=question,
            outcome=outcome,
            reply=reply,
            **usual | fields,
        )
        exchange.created_at = timezone.now() - timedelta(days_ago)
        exchange.save(update_fields=["created_at"])
        return exchange

    return write


@pytest.fixture
def api(editor):
    """Each response is held to the published schema."""
    checked = cache(CheckedClient)

    def call(method, path, body=None, client=editor, **how):
        url = f"/api/v1/domains/library/{path}"
        return getattr(checked(getattr(client, "user", None)), method)(url, body, **how)

    return call
