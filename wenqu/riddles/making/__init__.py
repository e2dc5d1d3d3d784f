"""Writing riddles by rule, and keeping only those that exactly one answer fits."""

from wenqu.riddles.making.characters import character_riddles, lookalikes
from wenqu.riddles.making.draft import Draft
from wenqu.riddles.making.entities import fact_riddles, triple_riddles

__all__ = ["Draft", "character_riddles", "fact_riddles", "lookalikes", "triple_riddles"]
