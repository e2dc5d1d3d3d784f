"""Whether a reply has what an editor expected. No model is asked, so no model can excuse itself.

Every line of an expected answer is required, and `|` separates the ways to meet it.
"""

import re
from collections.abc import Mapping
from typing import Any

from wenqu.answering.reply import Reply
from wenqu.checking.values import differing, values_in, without
from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.numbers import numbers_in
from wenqu.text.overlap import stemmed
from wenqu.text.phrases import any_of, gap, holds, is_edge
from wenqu.text.terms import stem, stop_words, words

# An expected answer of this many words is a sentence, which a reply need not repeat to the letter.
SENTENCE_WORDS = 4
SHARED_WORDS = 0.8


def requirements(expected: str, pack: Pack) -> list[list[str]]:
    ways = ([fold(way, pack).strip() for way in line.split("|")] for line in expected.splitlines())
    return list(filter(None, ([way for way in line if re.search(r"\w", way)] for line in ways)))


def asks_to_decline(expected: str, pack: Pack) -> bool:
    return _bare(fold(expected, pack), pack) in pack.rules("checking")["decline"]


def expected_of(reply: Mapping[str, Any], pack: Pack) -> str:
    """What to expect, if this logged reply was right."""
    if not reply.get("answered"):
        return ""
    if polarity := reply.get("polarity"):
        return str(pack.rules("checking")[polarity][0])
    return str(reply.get("short_answer") or reply["answer"]).replace("|", " ")


def is_right(reply: Reply, expected: str, pack: Pack) -> bool:
    required = requirements(expected, pack)
    return bool(required) and all(any(_meets(reply, w, pack) for w in ways) for ways in required)


def _meets(reply: Reply, wanted: str, pack: Pack) -> bool:
    answer, rules = fold(reply.answer, pack), pack.rules("checking")
    polarities = {word: polarity for polarity in ("yes", "no") for word in rules[polarity]}
    if polarity := polarities.get(_bare(wanted, pack)):
        # One character alone may begin any word.
        first = re.split(r"\W", answer)[0]
        begun = (w for w in polarities if first.startswith(w) and is_edge(first, len(w), pack))
        openings = [w for w in begun if first == w or w[1:]]
        opening = max(openings, key=len, default="")
        return (reply.polarity or polarities.get(opening)) == polarity
    # A quoted clause may hold the right number while the bot points at another.
    pointed, values = values_in(fold(reply.short_answer, pack), pack), values_in(wanted, pack)
    if not set(pointed) & set(values) and differing(pointed, values)[0]:
        return False
    forms = zip(_forms(answer, pack), _forms(wanted, pack), strict=True)
    return any(_holds(*pair, pack) for pair in forms) or _says_the_same(answer, wanted, pack)


def _forms(folded: str, pack: Pack) -> list[str]:
    """As written, with numerals as digits, and with each amount as its value."""
    valued = folded
    for value in reversed(values_in(folded, pack)):
        valued = f"{valued[: value.span[0]]}{value.size}{value.kind}_{valued[value.span[1] :]}"
    return [_bare(form, pack) for form in (folded, fold_numbers(folded, pack), valued)]


def _bare(folded: str, pack: Pack) -> str:
    """Without spaces and marks, but for those that are part of a number or keep two apart."""
    return re.sub(
        r"(?<=\d)[^\w%‰°<>≤≥]+(?=\d)|([^\w%‰°<>≤≥]+)",
        lambda found: gap(pack) if found[1] else found[0].strip() or " ",
        folded,
    ).strip()


def _holds(text: str, wanted: str, pack: Pack) -> bool:
    """Neither denied, nor as part of a longer number or unit."""
    rules = pack.rules("checking")
    digit, before, after = rules["digit"], "", ""
    if re.match(digit, wanted):
        before += rf"(?<!{digit})(?<!\d\.)"
    if re.search(f"{digit}$", wanted):
        after = rf"(?!\.?{digit})"
    elif re.search("[a-z]$", wanted):
        after = "(?![a-z23])"
    places = re.finditer(f"(?={before}{any_of([wanted], pack)}{after})", text)
    denial = re.compile(f"{rules['negation']}{gap(pack)}$")
    return any(not denial.search(text, 0, place.start()) for place in places)


def _says_the_same(answer: str, wanted: str, pack: Pack) -> bool:
    """Every number, as many negations, and most of the words."""
    values = values_in(wanted, pack)
    rest = without(wanted, values)
    light = stop_words(pack) | set(pack.rules("checking")["conflicts"]["filler"].split())
    telling = [stem(word, pack) for word in words(rest, pack) if word not in light]
    negation, said = pack.rules("checking")["negation"], stemmed(answer, pack)
    return (
        len(telling) + len(values) >= SENTENCE_WORDS
        and set(values) <= set(values_in(answer, pack))
        and numbers_in(rest, pack) <= numbers_in(answer, pack)
        and len(re.findall(negation, wanted)) == len(re.findall(negation, answer))
        and sum(holds(said, word, pack) for word in telling) >= SHARED_WORDS * len(telling)
    )
