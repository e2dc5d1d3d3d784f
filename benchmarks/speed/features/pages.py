"""The pages that editors work in, and the API's lists."""

from collections.abc import Iterator
from functools import partial

from benchmarks.speed.features.domains import Stocked, stocked
from benchmarks.speed.features.table import feature, repeated
from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.timing import Timed

# The page, and the address in the API.
PLACES = {
    "Chat": ("", None),
    "FAQ": ("faq/", "faq"),
    "Completing a question": (
        "faq/suggest/?q=%E4%BB%80%E4%B9%88",
        "faq/suggestions?q=%E4%BB%80%E4%B9%88",
    ),
    "Documents": ("documents/", "documents"),
    "The longest document": ("documents/{document}/", "documents/{document}/passages"),
    "Review": ("bank/?status=published", "entries"),
    "Inbox": ("inbox/", "inbox"),
    "Graph": ("graph/", "graph/triples"),
    "Templates": ("graph/templates/", "graph/templates"),
    "Log": ("logs/", "logs"),
    "Dashboard": ("logs/dashboard/", "dashboard"),
}


def measure(run: Run) -> Iterator[Row]:
    for name, (page, address) in PLACES.items():
        paths = {
            "page": f"/d/{{slug}}/{page}",
            "API": address and f"/api/v1/domains/{{slug}}/{address}",
        }
        for way, path in paths.items():
            if path:
                yield feature("Pages and lists", name, way, partial(_open, run, path), stocked(run))


def _open(run: Run, path: str, domain: Stocked) -> Timed:
    documents = run.site.domain(domain.slug).listed("documents")
    longest = max(documents, key=lambda document: document["passages"])
    path = path.format(slug=domain.slug, document=longest["id"])
    return repeated(domain, partial(run.site.get, path), run.size.repeats)
