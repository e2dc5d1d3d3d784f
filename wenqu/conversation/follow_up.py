"""Making a whole question of one that leans on the last."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.conversation.substitution import substitutions
from wenqu.conversation.topic import is_generic, statement_of, topic_of
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.terms import segments

# In characters. A question this short is taken to go on, and one this long to bring its own topic.
SHORT, LONG = 9, 14


@dataclass(frozen=True)
class FollowUp:
    """Whole questions that it may mean, likeliest first.

    Unless `sure`, it may also be a new one. `about` is what was swapped in, which the answer must
    speak of.
    """

    questions: Sequence[str]
    sure: bool = True
    about: str = ""


def follow_up(question: str, previous: str, pack: Pack) -> FollowUp | None:
    rules, folded = pack.rules("conversation")["follow_up"], fold(question, pack)
    asked, before = (re.sub(rules["opening"], "", fold(q, pack)) for q in (question, previous))
    topic, found = topic_of(before, pack), re.fullmatch(rules["ellipsis"], asked)
    if not topic or not asked:
        return None
    after = rules["after"].format(statement=statement_of(before, pack), question=asked)
    if pronoun := re.search(rules["pronoun"], asked):
        start, rest = asked[: pronoun.start()], asked[pronoun.end() :]
        if len(start) <= 2 or is_generic(start, pack):
            named = start + topic + _without_echo(rest, topic)
            return _spelled([named, after] if pronoun["it"] else [after, named], pack)
    elif found and not re.search(pack.rules("reading")["open"], asked):
        new = found["new"]
        form = rules["attribute" if is_generic(new, pack) else "added"]
        added = form.format(topic=topic, new=new, question=before)
        return _spelled([*substitutions(new, before, pack), added], pack, about=new)
    both = [after, rules["in_topic"].format(topic=topic, question=asked)]
    if is_generic(asked, pack) or is_generic(topic_of(asked, pack), pack):
        return _spelled(both, pack, sure=len(asked) <= LONG)
    if topic not in asked and (len(asked) <= LONG or re.match(rules["goes_on"], folded)):
        return _spelled(both[: 1 + (len(asked) <= SHORT)], pack, sure=False)
    return None


def _without_echo(rest: str, topic: str) -> str:
    """In 这个许可证, the noun repeats the topic."""
    first = segments(rest)[0] if rest else ""
    return rest.removeprefix(first) if first in topic else rest


def _spelled(folded: Sequence[str], pack: Pack, sure: bool = True, about: str = "") -> FollowUp:
    marks = pack.rules("writing")["marks"]
    questions = (re.sub(r"[,?](?!\d)", lambda mark: marks[mark[0]], own) for own in folded)
    return FollowUp(list(dict.fromkeys(q[-MAX_QUESTION_LENGTH:] for q in questions)), sure, about)
