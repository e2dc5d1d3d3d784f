"""The riddles to train on, split by answer: python -m wenqu.training.riddle_examples DATA WORK"""

import argparse
import hashlib
import random
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path

from wenqu.packs import Pack
from wenqu.riddles.forms import plain
from wenqu.riddles.lexicon import grams
from wenqu.riddles.making.characters import character_riddles
from wenqu.riddles.seen import record_seen
from wenqu.training.corpus import read_rows
from wenqu.training.examples import save_json

PACK = Pack("zh")
HELD_OUT = 7  # one answer in this many
# 兔子 and 小兔 are one answer.
AFFIXES = re.compile(r"^[小大老](?=.)|(?<=.)[子儿]$")
# A riddle that shares this much of its wording with a measured one is a copy of it.
COPY = 0.6
GENERATED = 200


@dataclass(frozen=True)
class Row:
    """`others` are the wrong choices, where it has any."""

    riddle: str
    hint: str
    answer: str
    others: Sequence[str] = ()
    language: str = PACK.language


def read_riddles(data: Path, name: str, pack: Pack = PACK) -> list[Row]:
    rows = []
    for row in read_rows(data / "riddles" / f"{name}.jsonl.gz"):
        choices = [plain(choice, pack) or choice for choice in row.get("choices", ())]
        answer = choices.pop(row["label"]) if choices else plain(row["answer"], pack)
        rows.append(Row(row["riddle"], row["hint"], answer, choices, pack.language))
    return rows


def bucket(answer: str, count: int) -> int:
    digest = hashlib.sha1(AFFIXES.sub("", answer).encode()).digest()
    return int.from_bytes(digest[:4]) % count


def is_held_out(answer: str) -> bool:
    return bucket(answer, HELD_OUT) == 0


def usable(data: Path) -> list[Row]:
    """The training sets, less any riddle that repeats one of the dev set."""
    measured = [grams(plain(row.riddle, PACK)) for row in read_riddles(data, "choice-zh.dev")]
    long = [own for own in measured if len(own) > 12]

    def is_copy(row: Row) -> bool:
        own = grams(plain(row.riddle, PACK))
        return len(own) > 12 and any(len(own & o) > COPY * max(len(own), len(o)) for o in long)

    lantern = [row for row in read_riddles(data, "lantern-zh") if row.answer and not is_copy(row)]
    return [*read_riddles(data, "choice-zh.train"), *lantern]


def generated() -> list[Row]:
    """Character riddles from the generator. The public sets have almost none with choices."""
    drafts = islice(character_riddles(PACK, random.Random(0)), GENERATED)
    return [Row(draft.text, "打一字", draft.answer, draft.distractors) for draft in drafts]


def trained_on(rows: Sequence[Row]) -> list[Row]:
    """A held-out answer is not shown even as a wrong choice."""
    return [
        replace(row, others=[word for word in row.others if not is_held_out(word)])
        for row in rows
        if not is_held_out(row.answer)
    ]


def options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("work", type=Path, help="where to keep examples and measurements")
    return parser


def main() -> None:
    args = options("Write the riddler's examples.").parse_args()
    rows = usable(args.data)
    args.work.mkdir(parents=True, exist_ok=True)
    save_json([asdict(row) for row in trained_on(rows)], args.work / "riddler.json.gz")
    record_seen((row.riddle for row in [*rows, *generated()]), PACK)


if __name__ == "__main__":
    main()
