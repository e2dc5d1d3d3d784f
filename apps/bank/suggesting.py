"""Published questions that complete what someone has begun to type. No model is run."""

from django.db.models.functions import Length

from apps.bank.models import MAX_SEARCH_WORDS
from apps.bank.wording import spelling
from apps.domains.models import Domain
from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.terms import stop_words, words

SHOWN = 6
SHORTEST = 2


def suggestions(domain: Domain, typed: str) -> list[str]:
    """Those with the text as it was typed, then those with all of its words; short ones first."""
    pack, typed = Pack(domain.language), typed[:MAX_QUESTION_LENGTH]
    whole = spelling(typed, domain.language)
    if len(whole) < SHORTEST:
        return []
    telling = [word for word in words(fold(typed, pack), pack) if word not in stop_words(pack)]
    found: list[str] = []
    for parts in filter(None, [[whole], telling[:MAX_SEARCH_WORDS]]):
        entries = domain.entries.served().order_by(Length("question"), "pk")
        for part in parts:
            entries = entries.filter(spellings__contains=part)
        found += entries.values_list("question", flat=True)[:SHOWN]
    return list(dict.fromkeys(found))[:SHOWN]
