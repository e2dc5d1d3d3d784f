"""Greetings, thanks and "who are you"."""

import re

from wenqu.answering.reply import Outcome, Part, Reply
from wenqu.packs import Pack
from wenqu.text.normalise import fold


def smalltalk(question: str, pack: Pack) -> Reply | None:
    said = re.sub(r"\W", "", fold(question, pack))
    for line in pack.rules("conversation")["smalltalk"]:
        if re.fullmatch(line["says"], said):
            return Reply(Outcome.SMALLTALK, (Part(line["reply"], "vocabulary"),), confidence=1.0)
    return None
