"""The CPU time of the log's pages at a thousand rows and at a million, on SQLite.

python -m benchmarks.logs [ROWS]

It needs about 3 GB of temporary space for a million rows.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import django

DAYS, FEW = 360, 1000
CITATION = {"document": "规则#.md", "clause": "第三条", "text": "图书的借阅期限为三十日。" * 8}
REPLY = {"answer": "图书的借阅期限为三十日。", "answered": True, "citations": [CITATION]}
READ = {"passage": 1, "document": "规则.md", "clause": "第三条", "short_answer": "三十日"}
TRACE = {"candidates": [READ | {"odds": 1.0, "scores": {"words": 0.5, "meaning": 0.5}}] * 6}
# Half of the questions are a few popular ones, and the others are all different.
FILL = """
WITH RECURSIVE rows(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM rows WHERE n + 1 < :count)
INSERT INTO chat_exchange (id, domain_id, conversation_digest, channel, question, outcome, origin,
    reply, trace, confidence, milliseconds, rating, created_at)
SELECT printf('%08x%024x', :domain, n), :domain, printf('%08x%056x', :domain, n / 3), 'page',
    '第' || iif(n % 2, n, n % 100) || '号阅览室的图书可以借多久？',
    iif(n % 5, 'answered', 'declined'), iif(n % 7, 'documents', 'bank'),
    replace(:reply, '#', n % 40), :trace, n % 100 / 100.0, 200 + n % 700,
    CASE n % 50 WHEN 1 THEN 'up' WHEN 2 THEN 'down' ELSE '' END,
    datetime('now', -((:count - n) * :seconds / :count) || ' seconds')
FROM rows
"""


def cpu_seconds(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def filled(count: int) -> Any:
    from django.db import connection

    from apps.domains.models import Domain
    from apps.insights.actions.count import count_all

    domain = Domain.objects.create(name=str(count), slug=str(count))
    texts = {"reply": json.dumps(REPLY), "trace": json.dumps(TRACE)}
    sizes = {"domain": domain.pk, "count": count, "seconds": DAYS * 86400}
    connection.connection.execute("PRAGMA journal_mode=OFF")
    connection.connection.execute(FILL, texts | sizes)
    connection.connection.execute("PRAGMA journal_mode=WAL")
    print(f"Counting {count:,} rows, once: {cpu_seconds(partial(count_all, domain)):.1f} s")
    return domain


def pages_of(domain: Any) -> dict[str, str]:
    from django.utils import timezone

    from apps.insights.log import Cursor

    old = domain.exchanges.order_by("created_at")[100]
    queries = {
        "Newest page": "",
        "Oldest page": f"?before={Cursor(old.created_at, old.pk)}",
        "Four filters": "?outcome=answered&rating=down&source=bank&most=0.5",
        "Filters that nothing matches": "?outcome=clarify",
        "A word that no question has": "?q=火星",
        "A word that no answer has": "?answer=火星",
        "One exchange": f"{old.pk}/",
        "Dashboard, 30 days": "dashboard/",
        "Dashboard, a year": f"dashboard/?since={timezone.localdate() - timedelta(364)}",
    }
    return {name: f"/d/{domain.slug}/logs/{query}" for name, query in queries.items()}


def compare(count: int) -> None:
    from django.core.management import call_command
    from django.test import Client

    from apps.accounts.models import User

    call_command("migrate", verbosity=0, skip_checks=True)
    client = Client(headers={"Host": "localhost"})
    admin = User.objects.create_user("admin", is_superuser=True)
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")

    def get(url: str) -> None:
        if (status := client.get(url).status_code) != 200:
            raise SystemExit(f"{url} gave {status}")

    small = pages_of(filled(FEW))
    for url in small.values():
        get(url)
    large = pages_of(filled(count))
    print(f"| Page | {FEW:,} rows | {count:,} rows | Ratio |\n|---|--:|--:|--:|")
    for name in small:
        few, many = (
            sorted(cpu_seconds(partial(get, pages[name])) for _ in range(3))[1]
            for pages in (small, large)
        )
        print(f"| {name} | {1000 * few:.0f} ms | {1000 * many:.0f} ms | {many / few:.1f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(WENQU_DATA=folder, DJANGO_SETTINGS_MODULE="qgsite.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        compare(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)


if __name__ == "__main__":
    main()
