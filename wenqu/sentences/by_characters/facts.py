"""A sentence may open with one everyday fact: 货轮是船舶."""

import re

from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack


def after_stating(fact: Fact, folded: str, pack: Pack) -> str | None:
    link = pack.rules("sentences")["relations"].get(fact.relation)
    start, end = re.escape(fact.start), re.escape(fact.end)
    stated = link and re.match(f"{start}(?:{link})(?={end})", folded)
    # Its object stands in for the subject, unless the sentence goes on to name it again.
    again = rf"^({end})\W(?=.*\1)"
    return re.sub(again, "", folded[stated.end() :]) if stated else None
