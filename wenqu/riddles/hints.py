"""What a hint such as 打一四字成语 asks for."""

import re
from dataclasses import dataclass

from wenqu.packs import Pack
from wenqu.text.normalise import to_digits

CHARACTER, IDIOM = "character", "idiom"


@dataclass(frozen=True)
class Hint:
    """`topic` is the hint without its boilerplate. `kinds` are the lexicon's categories that it
    allows, or CHARACTER or IDIOM; none where it names something else, such as a film."""

    topic: str
    length: int | None
    kinds: tuple[str, ...]


def read_hint(folded: str, pack: Pack) -> Hint:
    rules = pack.rules("riddle_solving")["hints"]
    if "character" in rules and re.search(rules["character"], folded):
        return Hint(rules["character_topic"], 1, (CHARACTER,))
    counted = re.search(rules["length"], folded)
    topic = re.sub(rules["boilerplate"], "", re.sub(rules["length"], "", folded))
    kinds = next((kinds for pattern, kinds in rules["kinds"] if re.search(pattern, topic)), "")
    length = int(to_digits(counted[1], pack)) if counted else None
    return Hint(topic, length, tuple(kinds.split()))
