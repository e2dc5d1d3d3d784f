"""Making a whole question of one that leans on the last."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.conversation.substitution import substitutions
from wenqu.conversation.topic import is_generic, statement_of, topic_of
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap
from wenqu.text.places import place_spans, places_in
from wenqu.text.terms import segments, words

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
    if not (meant := _meant(question, previous, pack)):
        return None
    placed = (_in_place(folded, fold(previous, pack), meant, pack) for folded in meant.questions)
    spelled = (_spelled(folded, (previous, question), pack) for folded in placed if folded)
    questions = list(dict.fromkeys(whole[-MAX_QUESTION_LENGTH:] for whole in spelled))
    return replace(meant, questions=questions) if questions else None


def _meant(question: str, previous: str, pack: Pack) -> FollowUp | None:
    rules, folded = pack.rules("conversation")["follow_up"], fold(question, pack)
    asked, before = (re.sub(rules["opening"], "", fold(q, pack)) for q in (question, previous))
    topic, found = topic_of(before, pack), re.fullmatch(rules["ellipsis"], asked)
    asked = re.sub(rules["joined_by"], "", asked)
    if not topic or not asked:
        return None
    parts = {"topic": topic, "statement": statement_of(before, pack)}
    after, in_topic = (
        rules[form].format(**parts, question=asked, asking=asked.rstrip("?.! "))
        for form in ("after", "in_topic")
    )
    if pronoun := re.search(rules["pronoun"], asked):
        start, rest = asked[: pronoun.start()], asked[pronoun.end() :]
        name = rules["possessive"].get(pronoun[0], "{}").format(topic)
        named = start + name + _without_echo(rest, topic, pack)
        # "Can I paint it?" has a verb of its own before the pronoun, but no topic.
        if rules["topic"] == "noun phrase" and not topic_of(start, pack):
            return FollowUp([named])
        if len(start) <= 2 or is_generic(start, pack):
            return FollowUp([named, after] if pronoun["it"] else [after, named])
    elif found and not re.search(pack.rules("reading")["open"], found["new"]):
        new, link = found["new"], found.groupdict().get("link")
        form = rules["attribute" if is_generic(new, pack) and not link else "added"]
        added = form.format(**parts, new=new, link=link or rules["link"], question=before)
        return FollowUp([*substitutions(new, before, pack), added], about=new)
    goes_on = bool(re.match(rules["goes_on"], folded))
    return _in_context(asked, topic, [after, in_topic], goes_on, pack)


def _in_context(
    asked: str, topic: str, wholes: list[str], goes_on: bool, pack: Pack
) -> FollowUp | None:
    """A question that points at nothing may still leave its topic unsaid."""
    has_topic = not is_generic(topic_of(asked, pack), pack)
    if pack.rules("conversation")["follow_up"]["topic"] == "noun phrase":
        # "Who approves expenses?" is whole, however short; "Can I smoke?" may be.
        return FollowUp(wholes, sure=is_generic(asked, pack)) if goes_on or not has_topic else None
    if is_generic(asked, pack) or not has_topic:
        return FollowUp(wholes, sure=len(asked) <= LONG)
    if topic not in asked and (len(asked) <= LONG or goes_on):
        return FollowUp(wholes[: 1 + (len(asked) <= SHORT)], sure=False)
    return None


def _in_place(folded: str, before: str, meant: FollowUp, pack: Pack) -> str:
    """The last question's place holds until another is named. Empty if it would name both."""
    form = pack.rules("conversation")["follow_up"]["in_place"]
    old, own = places_in(before, pack), places_in(folded, pack)
    if not form or len(old) != 1:
        return folded
    if own or meant.about:
        return "" if old < own else folded
    start, end = place_spans(before, pack)[0]
    return str(form.format(asking=folded.rstrip("?.! "), place=before[start:end]))


def _without_echo(rest: str, topic: str, pack: Pack) -> str:
    """In 这个许可证, the noun repeats the topic."""
    first = segments(rest, pack)[0] if rest else ""
    return rest.removeprefix(first) if first != gap(pack) and first in topic else rest


def _spelled(folded: str, typed: Sequence[str], pack: Pack) -> str:
    """With the language's own marks, and with the capitals that the asker gave to names."""
    marks = pack.rules("conversation")["follow_up"]["marks"]
    text = re.sub(r"[,?](?!\d)", lambda mark: marks[mark[0]], folded)
    if not gap(pack):
        return text
    cased = {fold(word, pack): word for own in typed for word in words(own, pack)[1:]}
    text = "".join(cased.get(segment, segment) for segment in segments(text, pack))
    return text[:1].upper() + text[1:]
