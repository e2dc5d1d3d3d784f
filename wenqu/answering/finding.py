"""Finding passages, in the asker's words and in those that facts lead to."""

from collections.abc import Sequence
from statistics import fmean

from wenqu.answering.library import Library, Source
from wenqu.answering.scope import Scope
from wenqu.knowledge.bridging import Link, links_of, widened, worth_following
from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.search.index import Hit
from wenqu.text.normalise import fold

SEARCHED = 60
# What naming a document adds to its hits' scores, which lie between 0 and 4.
NAMED_IN_SEARCH = 0.4

Found = Sequence[tuple[Hit, Source]]


def search(
    scope: Scope, library: Library, pack: Pack, knowledge: Knowledge | None = None
) -> tuple[Found, list[Link]]:
    """The passages, best first, and the links that helped to find them."""
    hits = library.index.search(scope.rest, SEARCHED, scope.allowed)
    sources = _sources(hits, {}, library)
    links = links_of(scope.rest, knowledge, pack) if knowledge else []
    if links:
        links = worth_following(links, [folded_text(s, pack) for s in sources.values()])
    if links:
        more = library.index.search(widened(scope.rest, links), SEARCHED, scope.allowed)
        hits = _averaged([each for each in (hits, more) if each])
        sources = _sources(hits, sources, library)
    found = [
        (h, sources[h.id]) for h in hits if h.id in sources and scope.admits(sources[h.id], pack)
    ]
    found.sort(
        key=lambda pair: -pair[0].score - NAMED_IN_SEARCH * (pair[1].document.id in scope.named)
    )
    return found, links


def folded_text(source: Source, pack: Pack) -> str:
    return fold(f"{source.context}\n{source.passage.text}", pack)


def _sources(hits: Sequence[Hit], known: dict[int, Source], library: Library) -> dict[int, Source]:
    wanted = [hit.id for hit in hits if hit.id not in known]
    return known | {source.id: source for source in library.sources(wanted)}


def _averaged(rankings: Sequence[Sequence[Hit]]) -> list[Hit]:
    """The wider query alone does worse than none. A hit that a ranking lacks counts as its last."""
    by_id = [{hit.id: hit for hit in ranking} for ranking in rankings]

    def mean(id_: int) -> Hit:
        own = [hits.get(id_, ranking[-1]) for hits, ranking in zip(by_id, rankings, strict=True)]
        return Hit(
            id_, *map(fmean, zip(*((h.score, h.words, h.meaning) for h in own), strict=True))
        )

    return [mean(id_) for id_ in sorted(set().union(*by_id))]
