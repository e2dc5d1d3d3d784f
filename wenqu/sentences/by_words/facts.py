"""A sentence may open with one everyday fact: "A ferry is a vessel, and vessels must…"."""

import re

from wenqu.knowledge.facts import Fact
from wenqu.knowledge.mentions import base_forms, is_mentioned
from wenqu.packs import Pack


def after_stating(fact: Fact, folded: str, pack: Pack) -> str | None:
    """The rest of the sentence; None unless it opens with that fact, and goes on about its end."""
    rules = pack.rules("sentences")
    link = rules["relations"].get(fact.relation)
    found = link and re.match(rules["check"]["stating"].replace("{link}", link), folded)
    if found and all(
        getattr(fact, end) in base_forms(found[end], pack) for end in ("start", "end")
    ):
        rest = folded[found.end() :]
        return rest if is_mentioned(rest, fact.end, pack) else None
    return None
