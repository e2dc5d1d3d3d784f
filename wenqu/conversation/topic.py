"""What a question is about, without what it asks. All text is folded."""

import re
from functools import cache

from wenqu.conversation.noun_phrase import longest_noun_phrase
from wenqu.packs import Pack
from wenqu.text.phrases import any_of, listed
from wenqu.text.terms import stem, stems, stop_words


def topic_of(question: str, pack: Pack) -> str:
    rules = pack.rules("conversation")["follow_up"]
    if rules["topic"] == "noun phrase":
        return longest_noun_phrase(question, lambda text: is_generic(text, pack), pack)
    if found := re.match(rules["topic_last"], question):
        question = found["topic"]
    first = re.split(f"{rules['comment']}|{rules['asking']}", question)[0]
    return re.sub(rules["loose_end"], "", first)


def statement_of(question: str, pack: Pack) -> str:
    """All that it says before it asks. Of a question for a yes or a no, that is the whole."""
    rules = pack.rules("conversation")["follow_up"]
    if rules["topic"] == "noun phrase":
        return question.rstrip("?.! ")
    plain = re.sub(rules["polar"], r"\1", question)
    said = re.sub(rules["loose_end"], "", re.split(rules["asking"], plain)[0])
    return said if len(said) > 1 else topic_of(question, pack)


def is_generic(text: str, pack: Pack) -> bool:
    """The segmenter joins common words at will, so a word may be several generic ones."""
    return not any(_generic_words(pack).sub("", word) for word in stems(text, pack))


@cache
def _generic_words(pack: Pack) -> re.Pattern[str]:
    """Longest first, so that a listed word is matched whole."""
    generic = [*stop_words(pack), *listed(pack.rules("conversation")["follow_up"]["generic"])]
    return re.compile(any_of({stem(word, pack) for word in generic}, pack))
