"""Finding passages, in the asker's words and in those that facts lead to."""

from collections.abc import Collection, Iterable, Sequence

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
    if hits and links:
        more = library.index.search(widened(scope.rest, links), SEARCHED, scope.allowed)
        sources = _sources(more, sources, library)
        hits = _merged(hits, more or hits, _synonymous(sources.values(), links, pack))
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


def _synonymous(sources: Iterable[Source], links: Sequence[Link], pack: Pack) -> set[int]:
    trusted = [link for link in links if link.is_trusted]
    texts = {source.id: folded_text(source, pack) for source in sources} if trusted else {}
    return {id_ for id_, text in texts.items() if any(link.leads_into(text) for link in trusted)}


def _merged(plain: Sequence[Hit], wider: Sequence[Hit], synonymous: Collection[int]) -> list[Hit]:
    """The wider query alone does worse than none. A hit that a ranking lacks counts as its last.

    `words` and `meaning` go on to weigh the answer, so only a synonym may raise them: a looser
    fact gets a passage read, and makes it no likelier to be right.
    """
    first, second = ({hit.id: hit for hit in hits} for hits in (plain, wider))

    def merged(id_: int) -> Hit:
        one, other = first.get(id_, plain[-1]), second.get(id_, wider[-1])
        score = (one.score + other.score) / 2
        if id_ not in synonymous:
            return Hit(id_, score, one.words, one.meaning)
        return Hit(id_, score, (one.words + other.words) / 2, (one.meaning + other.meaning) / 2)

    return [merged(id_) for id_ in sorted(first | second)]
