"""Which meaning of a follow-up to answer: the one that the sources answer best."""

import re
from collections.abc import Callable
from dataclasses import replace

from wenqu.answering.reply import Citation, Reply
from wenqu.answering.wording import declined
from wenqu.conversation.follow_up import FollowUp
from wenqu.conversation.topic import is_generic
from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.overlap import share_in, stemmed
from wenqu.text.phrases import gap, holds, join
from wenqu.text.places import places_in
from wenqu.text.sentences import statement_before
from wenqu.text.terms import stem, stop_words, words

# No further meaning is tried once one is answered with this confidence.
CONVINCING = 0.8
STRAY_WORD = 0.25
# The share of what was swapped in that the answer must have.
SPOKEN_OF = 1 / 3


def best_meaning(
    question: str, meant: FollowUp, answer: Callable[[str], Reply], pack: Pack
) -> Reply:
    replies = [] if meant.sure else [answer(question)]
    for whole in meant.questions:
        if replies and replies[-1].answered and _fit(replies[-1], meant, pack) >= CONVINCING:
            break
        reply = answer(whole)
        if reply.answered and not _speaks_of(meant.about, reply, pack):
            nearest = tuple(cited for cited in reply.citations if isinstance(cited, Citation))
            reply = replace(declined([], pack), nearest=nearest, trace=reply.trace)
        replies.append(replace(reply, understood=whole))
    answers = [reply for reply in replies if reply.answered]
    if answers:
        return max(answers, key=lambda reply: _fit(reply, meant, pack))
    # With no answer to bear a guess out, a question that has words of its own stands as typed.
    folded, pronoun = fold(question, pack), pack.rules("conversation")["follow_up"]["pronoun"]
    leans = meant.about or is_generic(folded, pack) or re.search(pronoun, folded)
    return replies[0] if leans else replace(replies[0], understood="")


def _fit(reply: Reply, meant: FollowUp, pack: Pack) -> float:
    """A swap that replaced the wrong words leaves some that belong to another of the rules."""
    cited = reply.citations[0]
    if not meant.about or not isinstance(cited, Citation) or not cited.highlight:
        return reply.confidence
    text, (start, end) = cited.source.passage.text, cited.highlight
    own, whole = statement_before(text, start, pack) + fold(text[start:end], pack), fold(text, pack)
    own, whole = stemmed(own, pack), stemmed(whole, pack)
    asked = words(fold(reply.understood, pack), pack)
    skipped = stop_words(pack) if gap(pack) else ()
    telling = (stem(word, pack) for word in asked if len(word) > 1 and word not in skipped)
    strays = sum(holds(whole, word, pack) and not holds(own, word, pack) for word in telling)
    return reply.confidence - STRAY_WORD * strays


def _speaks_of(new: str, reply: Reply, pack: Pack) -> bool:
    """Otherwise it is the last answer again, under a new name. A place narrows by itself."""
    if reply.entry or is_generic(new, pack) or places_in(new, pack):
        return True
    cited = reply.citations[0]
    above = cited.source.context if isinstance(cited, Citation) else ""
    whole = join([above, reply.answer], pack)
    said, new = (fold_numbers(fold(text, pack), pack) for text in (whole, new))
    return share_in(new, said, pack) >= SPOKEN_OF
