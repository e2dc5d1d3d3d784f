"""A small domain and a large one, each with documents, a bank, a graph and a log."""

from dataclasses import dataclass
from functools import cache

from benchmarks.evaluation import DOMAINS
from benchmarks.speed import inputs
from benchmarks.speed.run import Run


@dataclass(frozen=True)
class Stocked:
    slug: str
    passages: int
    entries: int
    triples: int

    def __str__(self) -> str:
        return f"{self.passages:,} passages, {self.entries:,} entries, {self.triples:,} triples"


@cache
def stocked(run: Run) -> list[Stocked]:
    site, found = run.site, []
    for slug, entries, triples in zip(DOMAINS, run.size.entries, run.size.triples, strict=True):
        site.upload(slug, "faq.csv", inputs.faq_file(run.data, entries))
        site.upload(slug, "triples.csv", inputs.triple_file(run.data, triples))
        api = site.domain(slug)
        counts = (api.call("GET", path)["count"] for path in ("entries", "graph/triples"))
        passages = site.get(f"/api/v1/domains/{slug}/export?what=passages&format=jsonl").text
        found.append(Stocked(slug, passages.count("\n"), *counts))
    return found


def new_domain(run: Run) -> str:
    return str(run.site.admin.new_domain().slug)
