"""A rule on one kind of a thing is no rule on another. All text is folded."""

import re
from collections.abc import Sequence

from wenqu.knowledge.bridging import KIND, Link
from wenqu.knowledge.facts import Knowledge
from wenqu.knowledge.mentions import mentions, phrases
from wenqu.packs import Pack

# Characters before a term that are looked at.
NEAR = 60


def holds_for_word(
    link: Link, text: str, links: Sequence[Link], knowledge: Knowledge, pack: Pack
) -> bool:
    """Whether what `text` says of the link's term, it says of the asker's word too."""
    if not (link.keeps_rules and link.leads_into(text) and _speaks_of_all(link.term, text, pack)):
        return False
    own = {other.term for other in links if other.span == link.span}
    return not any(
        (fact.relation, fact.end) == (KIND, link.term) and fact.start not in own
        for fact in knowledge.about(phrases(text, pack))
    )


def _speaks_of_all(term: str, text: str, pack: Pack) -> bool:
    """The term never has a word before it that picks out some."""
    rules = pack.rules("knowledge")["bridging"]
    starts = [start for start, _ in mentions(text, term, pack)]
    if "before_all" in rules:
        return all(re.search(rules["before_all"], text[max(0, at - NEAR) : at]) for at in starts)
    import rjieba

    tags, end = {0: ""}, 0
    for word, tag in rjieba.tag(text):
        end += len(word)
        tags[end] = tag
    return all(at in tags and not re.match(rules["narrowing_tags"], tags[at]) for at in starts)
