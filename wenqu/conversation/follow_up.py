"""Making a whole question of one that leans on the last."""

import re
from dataclasses import dataclass

from wenqu.conversation.substitution import substituted
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.terms import segments, stop_words, words

# A question longer than this, in characters, brings its own topic.
SHORT = 14


@dataclass(frozen=True)
class FollowUp:
    """Unless `sure`, it is only worth trying if the question gets no answer as it stands."""

    question: str
    sure: bool = True


def follow_up(question: str, previous: str, pack: Pack) -> FollowUp | None:
    rules, folded = pack.rules("conversation")["follow_up"], fold(question, pack)
    asked, before = (re.sub(rules["opening"], "", fold(q, pack)) for q in (question, previous))
    topic, found = topic_of(before, pack), re.fullmatch(rules["ellipsis"], asked)
    if not topic or not asked:
        return None
    if pronoun := re.search(rules["pronoun"], asked):
        if _is_generic(asked[: pronoun.start()], pack):
            rest = _without_echo(asked[pronoun.end() :], topic)
            return _spelled(asked[: pronoun.start()] + topic + rest, pack)
    elif found and not re.search(pack.rules("reading")["open"], asked):
        return _spelled(_varied(found["new"], before, topic, pack), pack)
    whole = rules["in_topic"].format(topic=topic, question=asked)
    if _is_generic(asked, pack):
        return _spelled(whole, pack)
    if topic not in asked and (len(asked) <= SHORT or re.match(rules["goes_on"], folded)):
        return _spelled(whole, pack, sure=_is_generic(topic_of(asked, pack), pack))
    return None


def topic_of(folded: str, pack: Pack) -> str:
    rules = pack.rules("conversation")["follow_up"]
    if found := re.match(rules["topic_last"], folded):
        folded = found["topic"]
    return re.sub(rules["loose_end"], "", re.split(rules["comment"], folded)[0])


def _varied(new: str, before: str, topic: str, pack: Pack) -> str:
    rules = pack.rules("conversation")["follow_up"]
    if changed := substituted(new, before, pack):
        return changed
    form = rules["attribute" if _is_generic(new, pack) else "added"]
    return str(form.format(topic=topic, new=new, question=before))


def _is_generic(folded: str, pack: Pack) -> bool:
    """The segmenter joins common words at will, so a word may be several generic ones."""
    listed = stop_words(pack) | set(pack.rules("conversation")["follow_up"]["generic"].split())
    pattern = "|".join(sorted(listed, key=len, reverse=True))
    return all(word in listed or not re.sub(pattern, "", word) for word in words(folded))


def _without_echo(rest: str, topic: str) -> str:
    """In 这个许可证, the noun repeats the topic."""
    first = segments(rest)[0] if rest else ""
    return rest.removeprefix(first) if first in topic and first != topic[:1] else rest


def _spelled(folded: str, pack: Pack, sure: bool = True) -> FollowUp:
    marks = pack.rules("writing")["marks"]
    return FollowUp(re.sub(r"[,?](?!\d)", lambda mark: marks.get(mark[0], mark[0]), folded), sure)
